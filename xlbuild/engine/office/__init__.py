"""LibreOffice, as a witness and as the reader of other file formats."""

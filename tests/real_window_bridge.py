"""Looks into a LibreOffice window for `real_window`. Run by a Python that has the `uno` module.

Each line of standard input is a JSON list of a method of `View` and its arguments, and gets one
line back.
"""

import json
import sys
import threading

import uno
import unohelper
from com.sun.star.accessibility.AccessibleRole import ALERT, DIALOG, PUSH_BUTTON
from com.sun.star.awt import XCallback
from com.sun.star.connection import NoConnectException


class Turn(unohelper.Base, XCallback):
    """Set once the window's event loop has come round."""

    def __init__(self):
        self.taken = threading.Event()

    def notify(self, _):
        self.taken.set()


class View:
    def connect(self, address):
        """Whether the workbook is open yet."""
        local = uno.getComponentContext()
        resolver = local.ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
        try:
            remote = resolver.resolve(f"uno:{address}StarOffice.ComponentContext")
        except NoConnectException:
            return False
        self.toolkit, self.loop, desktop = (
            remote.ServiceManager.createInstanceWithContext(f"com.sun.star.{name}", remote)
            for name in ("awt.Toolkit", "awt.AsyncCallback", "frame.Desktop")
        )
        self.document = desktop.getCurrentComponent()
        return hasattr(self.document, "Sheets") and self.document.CurrentController is not None

    def catch_up(self):
        """Let the window deal with the keys that wait for it. It may take our call first."""
        for _ in range(4):
            turn = Turn()
            self.loop.addCallback(turn, None)
            turn.taken.wait(60)

    def values(self, name):
        return [value for row in self._cells(name).getDataArray() for value in row]

    def cursor(self):
        _, sheet, _, *sheets = self.document.CurrentController.getViewData().split(";")
        column, row = sheets[int(sheet)].replace("+", "/").split("/")[:2]
        cell = self.document.Sheets.getByIndex(int(sheet)).getCellByPosition(int(column), int(row))
        return _plain(cell.AbsoluteName)

    def selection(self):
        return _plain(self.document.CurrentSelection.AbsoluteName)

    def select(self, name):
        controller = self.document.CurrentController
        controller.select(self._cells(name))
        controller.select(self.document.createInstance("com.sun.star.sheet.SheetCellRanges"))

    def dialog(self):
        """The words of the open dialog, or None."""
        for index in range(self.toolkit.TopWindowCount):
            window = self.toolkit.getTopWindow(index)
            if window and window.isVisible():
                context = window.AccessibleContext
                if context.AccessibleRole in (ALERT, DIALOG):
                    return " ".join(_words(context))
        return None

    def _cells(self, name):
        if self.document.NamedRanges.hasByName(name):
            return self.document.NamedRanges.getByName(name).ReferredCells
        title, _, address = name.rpartition("!")
        sheets = self.document.Sheets
        sheet = sheets.getByName(title) if title else self.document.CurrentController.ActiveSheet
        return sheet.getCellRangeByName(address)


def _plain(absolute_name):
    return absolute_name.replace("$", "").replace("'", "").replace(".", "!")


def _words(context):
    for index in range(context.AccessibleChildCount):
        child = context.getAccessibleChild(index).AccessibleContext
        if child.AccessibleChildCount:
            yield from _words(child)
        elif child.AccessibleRole != PUSH_BUTTON and hasattr(child, "getText"):
            yield child.getText()


if __name__ == "__main__":
    view = View()
    for line in sys.stdin:
        method, *arguments = json.loads(line)
        print(json.dumps(getattr(view, method)(*arguments)), flush=True)

"""Room between the editor's lines. Qt's plain-text layout ignores a block's line height."""

from PySide6.QtCore import QObject, QPointF, QRectF
from PySide6.QtGui import QTextBlock, QTextDocument
from PySide6.QtWidgets import QPlainTextDocumentLayout

GAP = 4


class SpacedLayout(QPlainTextDocumentLayout):
    foot = 0
    """Room below the last line, which can be scrolled into sight."""

    def blockBoundingRect(self, block: QTextBlock) -> QRectF:
        rect = super().blockBoundingRect(block)
        if rect.isNull():
            return rect
        layout = block.layout()
        if layout.lineCount() > 1 and layout.lineAt(1).y() < layout.lineAt(0).height() + GAP / 2:
            for row in range(1, layout.lineCount()):
                line = layout.lineAt(row)
                line.setPosition(line.position() + QPointF(0, GAP * row))
            rect = super().blockBoundingRect(block)
        return rect.adjusted(0, 0, 0, GAP if block.next().isValid() else GAP + self.foot)


def spaced_document(parent: QObject) -> QTextDocument:
    document = QTextDocument(parent)
    document.setDocumentLayout(SpacedLayout(document))
    document.setDocumentMargin(1)
    return document

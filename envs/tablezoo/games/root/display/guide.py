"""What Root tells a newcomer."""

from tablezoo.engine import kit

from .endings import pause, score_parts, why
from .explanations import explain, question
from .terms import terms

GUIDE = kit.Guide(
    explain=explain, question=question, terms=terms, why=why, score_parts=score_parts, pause=pause
)

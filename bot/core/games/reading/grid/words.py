"""The few words that hint at a line's role, where its shape leaves a doubt."""

import re

TITLE = re.compile(
    r"(?i)\b(?:games?|table|example|exercise|problem|question|homework|assignment|figure|fig|"
    r"payoffs?|players?|matrix|dilemma|pennies|chapter|lecture|week|quiz|exam|hw|q(?= ?\d))\b"
    r"|[:=] *$"
)
LINKING = re.compile(r"(?i)an?|the|of|and|for|in|on|to|with|between|from|is|are|vs\.?|versus")
"""Words that a sentence has, and that a name does not end with."""
NEGATION = re.compile(r"(?i)not|don['’]?t|non")
OPTION = re.compile(
    r"(?i)[^\W\d]\d{0,2}|left|right|middle|cent(?:re|er)|top|bottom|up|down|high|medium|low|"
    r"links|rechts|mitte|gauche|droite|izquierda|derecha|esquerda|direita|centro|"
    r"heads|tails|cooperate|defect|rock|paper|scissors|hawk|dove|yes|no|"
    r"fight|yield|enter|exit|accommodate|confess|deny|silent|swerve|straight|stag|hare|work|shirk"
)
QUANTITY = re.compile(r"(?i)prices?|quantit(?:y|ies)|outputs?|bids?|offers?|efforts?")
"""What options with numbers for names tend to be."""
CORNER = re.compile(
    r"(?i).*\\.*|(?=\D*+$).{2,}/.{2,}|#|id|index|no\.?|rows?|names?|options?|strateg(?:y|ies)"
)
CORNER_WORD = re.compile(r"(?i)moves?|actions?|choices?|payoffs?|player(?: \w+)?")
"""Corner cells too, but only above rows that have names."""
PLAYER = re.compile(
    r"(?i)(?:player|firm) (?:\d|[a-z]|ii|one|two)\b|(?:row|column) player\b|p[12]\b"
)
SUMMARY = re.compile(
    r"(?i)\b(?:totals?|totale|sum|summe|somme|suma|soma|gesamt|min|max|average|avg|mean|worst|best)"
    r"\b|m[ií]nim|m[aá]xim|[Σ∑]"
)

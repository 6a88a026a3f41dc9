"""Add the moves of matches whose hands have several steps."""

import sqlalchemy as sa
from alembic import op

revision = "0024"
down_revision = "0023"


def upgrade() -> None:
    op.add_column("matches", sa.Column("steps", sa.String(), nullable=True))

"""Remember the pictures in each outbox message, so that an edit need not upload them again."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.add_column("outbox_posts", sa.Column("pictures", sa.JSON(), nullable=True))

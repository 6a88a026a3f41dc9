"""The host's privacy policy and where to report problems, which Discord's terms ask for."""

from bot.chat.cards import Button, link_button
from bot.chat.interaction import Interaction


def host_links(interaction: Interaction) -> list[Button | None]:
    """A row of whichever of the two the host has given."""
    client = interaction.client
    in_portal = client.application.privacy_policy_url if client.application else None
    links = {
        "Privacy policy": client.ctx.privacy_policy_url or in_portal,
        "Report a problem": client.ctx.report_url,
    }
    return [link_button(label, url) for label, url in links.items() if url]

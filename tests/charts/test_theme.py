from matplotlib import rc_params_from_file

from bot.charts import theme
from bot.charts.figure import STYLE


def test_the_style_file_agrees_with_the_theme():
    style = rc_params_from_file(STYLE, fail_on_error=True, use_default_template=False)
    colours = {value for key, value in style.items() if key.endswith("color")}
    assert colours == {theme.BACKGROUND, theme.GRID, theme.MUTED, theme.TEXT}
    sizes = [style[key] for key in ("font.size", "axes.titlesize", "figure.titlesize")]
    assert sizes == [theme.SMALL, theme.TITLE, theme.TITLE]

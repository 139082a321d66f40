from docs.gallery.redraw import SCENES, redraw


def test_the_gallery_is_redrawn_under_its_own_heading(tmp_path):
    page = tmp_path / "README.md"
    page.write_text('# Pictures\n\n<img src="old.png">\n', "utf-8")
    redraw(tmp_path)
    text = page.read_text("utf-8")
    assert {file.stem for file in tmp_path.glob("*.png")} == {*SCENES, "chart"}
    assert text.startswith('# Pictures\n\n<img src="street.png"')
    assert text.count("<img") == len(SCENES) + 1

from liminal64.addon.tags import split_tags


def test_tags_lose_blanks_and_repeats_but_keep_their_order():
    assert split_tags(" crate, heavy box ,,crate,") == ("crate", "heavy box")

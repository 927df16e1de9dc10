"""Sphinx's settings. Build the site with `sphinx-build -W -b html docs FOLDER`."""

import cardkit

project = "cardkit"
release = cardkit.__version__
language = "en"

extensions = ["myst_parser", "sphinx.ext.autodoc"]
myst_heading_anchors = 4
default_role = "code"

autodoc_member_order = "bysource"
autodoc_default_options = {"members": True, "undoc-members": True}
# Most of the modules that define the public names are private.
add_module_names = False
python_use_unqualified_type_names = True
python_maximum_signature_line_length = 80
toc_object_entries_show_parents = "hide"

# Furo brings its own styles and scripts and uses the reader's fonts, so no other host is asked.
html_copy_source = False
html_theme = "furo"
html_title = f"cardkit {release}"
html_show_copyright = False
html_copy_source = False


def without_factories(app, kind, name, value, options, signature, returns):
    """Sphinx cannot lay out a signature that has a dataclass's `<factory>` as a default."""
    return signature and signature.replace("<factory>", "..."), returns


def setup(app):
    app.connect("autodoc-process-signature", without_factories)

"""Settings for Sphinx. `make docs` builds the site from the Markdown in this folder."""

import importlib.metadata

project = html_title = "tablezoo"
release = importlib.metadata.version("tablezoo")
extensions = ["myst_nb", "sphinx.ext.autodoc"]
html_theme = "furo"
html_show_copyright = html_show_sourcelink = False
highlight_language = "none"
default_role = "code"
smartquotes = False

myst_heading_anchors = 4
# The notebook is stored with its outputs, and `.ci/run docs` runs it.
nb_execution_mode = "off"
nb_merge_streams = True

autodoc_default_options = {"members": True, "member-order": "bysource"}
autodoc_typehints = "none"
autodoc_inherit_docstrings = False
# These libraries live in the integration tests' own environments.
autodoc_mock_imports = ["ray", "tensordict", "tianshou", "torchrl"]

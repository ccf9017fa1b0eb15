"""The images that the texts of a bundle show."""

from collections.abc import Iterable

from solo_desktop.core.bundles.model import BundleScratchpad, BundleTodo
from solo_desktop.core.images.stored import NamedImage, find_image, image_names
from solo_desktop.core.scope import Scope


def images_shown(todos: Iterable[BundleTodo], scratchpads: Iterable[BundleScratchpad]) -> list[str]:
    """Their names."""
    texts = [pad.content for pad in scratchpads]
    for todo in todos:
        texts += [todo.body, *(comment.body for comment in todo.comments)]
    return list(dict.fromkeys(name for text in texts for name in image_names(text)))


def stored_images(scope: Scope, names: Iterable[str]) -> list[NamedImage]:
    """A text may name an image that was never here. That is left out."""
    return [image for name in names if (image := find_image(scope, name))]

"""The tool that shows an image. Tools that add text take one with the argument `IMAGE`."""

from solo_desktop.core.images.showing import shown_image
from solo_desktop.server.arguments import Args, Text
from solo_desktop.server.declaration import Family, ImageReply, Reply
from solo_desktop.server.tools.call import Call

family = Family("always")


@family.tool(
    "standard",
    "reads",
    "See an image that a text shows as ![](url).",
    Text("url", required=True, also=("image", "path")),
)
def image_get(call: Call, args: Args) -> Reply:
    from solo_desktop.core.images.decoding import for_an_agent

    image = for_an_agent(shown_image(call.scope, args["url"].strip()))
    facts = {"url": args["url"], "width": image.width, "height": image.height}
    return ImageReply(facts, image.data, f"image/{image.kind}")

"""Writes an MP4 with PyAV, which is optional. PowerPoint and Keynote play H.264 in yuv420p."""

from collections.abc import Iterable
from typing import IO

import av
from PIL import Image

from pcaviz.reports.animation import FRAMES_A_SECOND
from pcaviz.support.errors import InputError
from pcaviz.text.wording import tr

ENCODER = "libx264"
BT709 = 1  # FFmpeg's code for the colours of HD video; unmarked ones differ between players


def write_mp4(
    file: IO[bytes], pixels: tuple[int, int], frames: Iterable[tuple[Image.Image, int]]
) -> None:
    """Write pictures of this size, each for its number of frames. An odd side loses a pixel."""
    if ENCODER not in av.codecs_available:
        raise InputError(tr("This copy of PyAV cannot write H.264. Install it with pip."))
    width, height = (side - side % 2 for side in pixels)
    with av.open(file, "w", format="mp4") as container:
        stream = container.add_stream(ENCODER, FRAMES_A_SECOND, {"crf": "17", "preset": "veryfast"})
        codec = stream.codec_context
        codec.width, codec.height, codec.pix_fmt = width, height, "yuv420p"
        codec.colorspace = codec.color_primaries = codec.color_trc = BT709
        number = 0
        for picture, count in frames:
            frame = av.VideoFrame.from_image(picture.crop((0, 0, width, height)).convert("RGB"))
            frame = frame.reformat(
                format="yuv420p", dst_colorspace="ITU709", dst_color_range="MPEG"
            )
            for _ in range(count):
                frame.pts, number = number, number + 1
                container.mux(stream.encode(frame))
        container.mux(stream.encode())

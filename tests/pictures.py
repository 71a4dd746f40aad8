from io import BytesIO

from PIL import Image


def image(color="red", size=(8, 6), kind="PNG", **options):
    Image.new("RGB", size, color).save(file := BytesIO(), kind, **options)
    return file.getvalue()

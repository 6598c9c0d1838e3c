"""Wrote the other files here, with pandas 3.1.2, tifffile 2026.3.3 and Pillow 13.0.0."""

import numpy as np
import pandas as pd
import tifffile
from PIL import Image

frame = pd.DataFrame(
    {
        "name": ['Ada, "the first"', "Bob\nJr", "Çy", "Di"],
        "mass": [1.5, None, 7.25, 2.125],
        "n": [10, 20, 30, 40],
        "good": [True, True, False, True],
    }
)
frame.to_csv("pandas.csv")
frame.to_csv("pandas.csv.gz", index=False, compression={"method": "gzip", "mtime": 0})
frame.to_csv("pandas_semicolons.csv", sep=";", decimal=",", encoding="utf-8-sig")
frame.to_csv("pandas_utf16.tsv", sep="\t", encoding="utf-16", lineterminator="\r\n")
frame.to_csv("pandas_spaces.txt", sep=" ", na_rep="NA", index=False)
pd.DataFrame(frame[["mass", "n"]].to_numpy()).to_csv("pandas_unnamed.csv")

# 18 x 20 pixels, so that tiles of 16 x 16 overhang both sides.
grey = np.arange(20 * 18).reshape(20, 18) % 101
colour = np.stack([grey, grey + 1, grey + 2], axis=-1)
tiles = {"tile": (16, 16), "compression": "zlib"}
planes = {"photometric": "rgb", "planarconfig": "separate"}
Image.fromarray(grey.astype("u1")).save("grey_u8.tif", compression="tiff_lzw")
Image.fromarray(grey.astype("f4")).save("grey_f32.tif", compression="tiff_adobe_deflate")
Image.fromarray(colour.astype("u1")).save("colour_u8.tif", compression="packbits")
tifffile.imwrite("grey_u16.tif", grey.astype("u2"), byteorder=">", rowsperstrip=7)
tifffile.imwrite("grey_i32.tif", grey.astype("i4"), bigtiff=True, **tiles)
tifffile.imwrite("colour_u16.tif", np.moveaxis(colour, -1, 0).astype("u2"), **planes, **tiles)
tifffile.imwrite("colour_u32.tif", colour.astype("u4"), photometric="rgb", **tiles)
Image.new("RGB", (8, 8), (128, 128, 128)).convert("YCbCr").save("jpeg.tif", compression="jpeg")
Image.new("P", (2, 2), 3).save("palette.tif")
Image.new("1", (2, 2)).save("one_bit.tif")
Image.new("CMYK", (2, 2)).save("inks.tif")
tifffile.imwrite("pages.tif", np.zeros((2, 2, 2), "u1"), photometric="minisblack")

"""Written by `make docs` from the declarations in src/ops."""

from collections.abc import Iterable
from typing import Self, overload

from . import _core

class Operations:
    def _with_call(self, name: str, arguments: list[_core.Argument]) -> Self: ...
    @overload
    def adaptive_blur(self, sigma: float, *, radius: float = 0.0) -> Self:
        """Blur by an amount that follows the edges: `-adaptive-blur RADIUSxSIGMA`.

            adaptive_blur(sigma: float, *, radius: float = 0.0)
            adaptive_blur(text: str)

        - `sigma`: The strength, in pixels
        - `radius`: How far the taps reach; 0 lets sigma decide
        - `text`: RADIUSxSIGMA, as on the command line
        """
    @overload
    def adaptive_blur(self, text: str) -> Self: ...
    def adaptive_resize(self, size: str) -> Self:
        """Resize by triangles that follow the edges, for small changes of size: `-adaptive-resize
        SIZE`.

        SIZE is as for -resize.

        - `size`: SIZE, as on the command line
        """
    @overload
    def adaptive_sharpen(self, sigma: float, *, radius: float = 0.0) -> Self:
        """Sharpen most near the edges: `-adaptive-sharpen RADIUSxSIGMA`.

            adaptive_sharpen(sigma: float, *, radius: float = 0.0)
            adaptive_sharpen(text: str)

        - `sigma`: The strength, in pixels
        - `radius`: How far the taps reach; 0 lets sigma decide
        - `text`: RADIUSxSIGMA, as on the command line
        """
    @overload
    def adaptive_sharpen(self, text: str) -> Self: ...
    def add_noise(self, kind: str) -> Self:
        """Add random noise to each sample: `+noise KIND`.

        KIND is one of Uniform, Gaussian, Multiplicative, Impulse, Laplacian, Poisson, Random.

        Alpha gets noise too, unless -channel RGB is set.

        - `kind`: KIND, as on the command line (Uniform, Gaussian, Multiplicative, Impulse,
          Laplacian, Poisson, Random)
        """
    def adjoin(self) -> Self:
        """Write all pictures into one file, where the format can: `-adjoin`."""
    def affine(self, text: str) -> Self:
        """Transform what -draw and -annotate draw: `-affine SX,RX,RY,SY,TX,TY`.

        - `text`: SX,RX,RY,SY,TX,TY, as on the command line
        """
    def alpha(self, mode: str) -> Self:
        """Add, drop or change the alpha channel: `-alpha MODE`.

        MODE is one of:
          On, Set, Activate    add an opaque channel if there is none
          Off, Deactivate      drop it, and keep the colours under it
          Remove               lay the picture over -background
          Opaque, Transparent  make every pixel so
          Extract              make a picture of the alpha
          Copy                 take the alpha from the picture's gray
          Shape                the same, and paint the picture with -background
          Background           give transparent pixels the colour of -background

        - `mode`: MODE, as on the command line (On, Set, Activate, Off, Deactivate, Remove, Opaque,
          Transparent, Extract, Copy, Shape, Background)
        """
    @overload
    def annotate(self, text: str, x: int = 0, y: int = 0, degrees: float = 0.0) -> Self:
        """Write text on the picture: `-annotate PLACE TEXT`.

            annotate(text: str, x: int = 0, y: int = 0, degrees: float = 0.0)
            annotate(place: str, text: str)

        PLACE is +X+Y, DEGREES, or DEGREESxDEGREES+X+Y to turn the two axes. Without a -gravity,
        +X+Y is the
        start of the baseline. TEXT may hold the escapes of -format, or be @FILE; a blank at its
        start needs a backslash. See -font, -pointsize,
        -fill, -stroke and -undercolor.

        - `text`: With the escapes of -format
        - `x`: The offset across
        - `y`: The offset down
        - `degrees`: Clockwise
        - `place`: PLACE, as on the command line
        """
    @overload
    def annotate(self, place: str, text: str) -> Self: ...
    def antialias(self) -> Self:
        """Smooth the edges of text and shapes, as by default: `-antialias`."""
    def append_horizontally(self) -> Self:
        """Join the pictures from left to right: `+append`.

        -gravity aligns smaller ones, and -background fills the gaps.
        """
    def append_vertically(self) -> Self:
        """Join the pictures from top to bottom: `-append`.

        -gravity aligns smaller ones, and -background fills the gaps.
        """
    @overload
    def attenuate(self, factor: float) -> Self:
        """Scale the noise, 1 by default: `-attenuate FACTOR`.

            attenuate(factor: float)
            attenuate(factor: str)

        For Poisson noise, a smaller FACTOR is noisier.

        - `factor`: Of the noise's strength
        """
    @overload
    def attenuate(self, factor: str) -> Self: ...
    def auto_gamma(self) -> Self:
        """Apply the gamma that would bring the mean to middle gray: `-auto-gamma`.

        All channels share one gamma, alpha included, unless -channel is set.
        """
    def auto_level(self) -> Self:
        """Stretch the darkest and lightest samples to black and white: `-auto-level`.

        All channels share one range, alpha included, unless -channel is set.
        """
    def auto_orient(self) -> Self:
        """Turn the picture upright, as its EXIF orientation says: `-auto-orient`.

        The orientation is then reset.
        """
    def auto_threshold(self, method: str) -> Self:
        """Threshold at the level that best parts the histogram: `-auto-threshold METHOD`.

        METHOD is OTSU. For Tesseract's form of it, see -otsu.

        - `method`: METHOD, as on the command line (OTSU)
        """
    def average(self) -> Self:
        """The same as -evaluate-sequence Mean: `-average`."""
    def background(self, colour: str) -> Self:
        """Set the background colour: `-background COLOUR`.

        COLOUR is a CSS name, gray0 to gray100, none, #rgb, #rrggbb, #rrggbbaa, rgb(R,G,B),
        rgba(R,G,B,A) with A from 0 to 1, or gray(LEVEL). The default is the colour that a PNG or
        GIF
        names, or else white.

        - `colour`: COLOUR, as on the command line
        """
    @overload
    def bias(self, percent: float) -> Self:
        """Add a value to the result of each convolution: `-bias VALUE`.

            bias(percent: float)
            bias(value: str)

        VALUE is out of 65535, or a percentage. 50% shows negative results as dark gray.

        - `percent`: The value, as a share of white
        - `value`: VALUE, as on the command line
        """
    @overload
    def bias(self, value: str) -> Self: ...
    @overload
    def bilateral_blur(self, width: int, luma_sigma: float, sigma: float) -> Self:
        """Blur among the neighbours whose luma is near: `-bilateral-blur WxH+LUMA_SIGMA+SIGMA`.

            bilateral_blur(width: int, luma_sigma: float, sigma: float)
            bilateral_blur(text: str)

        WxH is the neighbourhood, of 4096 pixels at most. LUMA_SIGMA, in levels of 255, is its
        diagonal if left out, and SIGMA, in pixels, a quarter of that.

        - `width`: Of the neighbourhood, in pixels
        - `luma_sigma`: In levels of 255
        - `sigma`: In pixels
        - `text`: WxH+LUMA_SIGMA+SIGMA, as on the command line
        """
    @overload
    def bilateral_blur(self, text: str) -> Self: ...
    def black_point_compensation(self) -> Self:
        """Make -profile map one profile's black to the other's: `-black-point-compensation`."""
    @overload
    def black_threshold(self, percent: float) -> Self:
        """Make pixels below a luma black, and leave the others: `-black-threshold VALUE`.

            black_threshold(percent: float)
            black_threshold(value: str)

        VALUE is out of 65535, or a percentage, or RED,GREEN,BLUE,ALPHA. After -channel, each
        channel is compared by itself.

        - `percent`: The level, as a share of white
        - `value`: VALUE, as on the command line
        """
    @overload
    def black_threshold(self, value: str) -> Self: ...
    @overload
    def blue_shift(self, factor: float = 1.5) -> Self:
        """Mute the colours, as moonlight does: `-blue-shift FACTOR`.

            blue_shift(factor: float = 1.5)
            blue_shift(factor: str)

        - `factor`: Of the brightness
        """
    @overload
    def blue_shift(self, factor: str) -> Self: ...
    @overload
    def blur(self, sigma: float, *, radius: float = 0.0) -> Self:
        """Blur with a Gaussian: `-blur RADIUSxSIGMA`.

            blur(sigma: float, *, radius: float = 0.0)
            blur(text: str)

        SIGMA, in pixels, sets the strength and is 1 if left out. A RADIUS of 0 lets SIGMA
        decide how far the taps reach.

        - `sigma`: The strength, in pixels
        - `radius`: How far the taps reach; 0 lets sigma decide
        - `text`: RADIUSxSIGMA, as on the command line
        """
    @overload
    def blur(self, text: str) -> Self: ...
    @overload
    def border(self, width: int, height: int | None = None) -> Self:
        """Add a border of -bordercolor: `-border WxH`.

            border(width: int, height: int | None = None)
            border(text: str)

        One number stands for both, and % is of the picture's sides. The colour also shows through
        transparent pixels, unless -compose is Copy.

        - `width`: In pixels
        - `height`: The width if left out
        - `text`: WxH, as on the command line
        """
    @overload
    def border(self, text: str) -> Self: ...
    def bordercolor(self, colour: str) -> Self:
        """Set the colour of -border, #dfdfdf by default: `-bordercolor COLOUR`.

        COLOUR is as for -background.

        - `colour`: COLOUR, as on the command line
        """
    def box(self, colour: str) -> Self:
        """The same as -undercolor: `-box COLOUR`.

        - `colour`: COLOUR, as on the command line
        """
    @overload
    def brick(self, method: str, width: int, height: int) -> Self:
        """Grow or shrink a bilevel page's ink by a rectangle, as Leptonica does: `-brick METHOD
        WxH`.

            brick(method: str, width: int, height: int)
            brick(method: str, text: str)

        METHOD is Dilate, Erode, Open, Close or CloseSafe. The cost grows with the logarithm
        of the size. There is no ink outside the page, so Erode and Close eat in from the
        edges; CloseSafe never removes ink. With -define brick:boundary=symmetric, erosion
        finds ink outside.

        - `method`: What to do to the ink (Dilate, Erode, Open, Close, CloseSafe)
        - `width`: In pixels
        - `height`: In pixels
        - `text`: WxH, as on the command line
        """
    @overload
    def brick(self, method: str, text: str) -> Self: ...
    @overload
    def brightness_contrast(self, brightness: float, contrast: float = 0.0) -> Self:
        """Shift and scale the values: `-brightness-contrast BRIGHTNESSxCONTRAST`.

            brightness_contrast(brightness: float, contrast: float = 0.0)
            brightness_contrast(text: str)

        Both run from -100 to 100, and 0 changes nothing.

        - `brightness`: From -100 to 100
        - `contrast`: From -100 to 100
        - `text`: BRIGHTNESSxCONTRAST, as on the command line
        """
    @overload
    def brightness_contrast(self, text: str) -> Self: ...
    @overload
    def canny(
        self,
        sigma: float,
        *,
        low_percent: float = 10.0,
        high_percent: float = 30.0,
        radius: float = 0.0,
    ) -> Self:
        """Draw the edges in white on black, by Canny's method: `-canny RADIUSxSIGMA+LOW+HIGH`.

            canny(sigma: float, *, low_percent: float = 10.0, high_percent: float = 30.0, radius:
          float = 0.0)
            canny(text: str)

        An edge starts where the gradient reaches HIGH percent of the steepest, and goes on while it
        reaches LOW. They are 10% and 30% if left out.

        - `sigma`: Of the blur, in pixels
        - `low_percent`: Where an edge ends
        - `high_percent`: Where an edge starts
        - `radius`: Of the blur; 0 lets sigma decide
        - `text`: RADIUSxSIGMA+LOW+HIGH, as on the command line
        """
    @overload
    def canny(self, text: str) -> Self: ...
    @overload
    def canvas_size(self, width: int, height: int) -> Self:
        """Set the size of the pictures that xc:, gradient:, label: and the like make: `-size WxH`.

            canvas_size(width: int, height: int)
            canvas_size(text: str)

        - `width`: In pixels
        - `height`: In pixels
        - `text`: WxH, as on the command line
        """
    @overload
    def canvas_size(self, text: str) -> Self: ...
    def channel(self, channels: str) -> Self:
        """Choose the channels that later operators change: `-channel CHANNELS`.

        CHANNELS is letters of RGBA, or a list such as Red,Blue. R is a gray picture's gray.
        The choice belongs to the pictures now in the list. By default all channels change, alpha
        too.

        - `channels`: CHANNELS, as on the command line
        """
    @overload
    def charcoal(self, radius: float, sigma: float = 1.0) -> Self:
        """Make the picture look drawn in charcoal: `-charcoal RADIUSxSIGMA`.

            charcoal(radius: float, sigma: float = 1.0)
            charcoal(text: str)

        - `radius`: The width of the strokes, in pixels
        - `sigma`: Their softness
        - `text`: RADIUSxSIGMA, as on the command line
        """
    @overload
    def charcoal(self, text: str) -> Self: ...
    @overload
    def chop(self, width: int, height: int, x: int = 0, y: int = 0) -> Self:
        """Take columns and rows out, and close the gap: `-chop REGION`.

            chop(width: int, height: int, x: int = 0, y: int = 0)
            chop(region: str)

        WxH+X+Y takes W columns at X and H rows at Y, placed by -gravity.

        - `width`: In pixels
        - `height`: In pixels
        - `x`: The offset across
        - `y`: The offset down
        - `region`: REGION, as on the command line
        """
    @overload
    def chop(self, region: str) -> Self: ...
    @overload
    def clahe(self, width: int, height: int, bins: int = 128, limit: float = 3.0) -> Self:
        """Equalize the lightness in tiles, with a limit on the contrast: `-clahe WxH+BINS+LIMIT`.

            clahe(width: int, height: int, bins: int = 128, limit: float = 3.0)
            clahe(text: str)

        WxH is a tile's size, in pixels or in percent. BINS is 128 if 0. LIMIT is how many times its
        even share a bin may hold; 2 to 4 is usual.

        - `width`: Of a tile, in pixels
        - `height`: Of a tile, in pixels
        - `bins`: Of a histogram
        - `limit`: Of the contrast
        - `text`: WxH+BINS+LIMIT, as on the command line
        """
    @overload
    def clahe(self, text: str) -> Self: ...
    def clamp(self) -> Self:
        """Clip the samples to black and white: `-clamp`.

        Between operators, values may lie beyond them.
        """
    def clean_page(self) -> Self:
        """Do what this page needs before OCR, and nothing else: `-clean-page`.

        Follows the file's orientation, lays alpha over white and squares fax pixels. Then it
        makes each of these repairs only if the page has that fault: invert, sheet, borders,
        upright, light, contrast, strokes, enlarge, spread, curves, skew, rules and dust.
        --explain, --findings and --review say what it found and did. With this option, the
        scanned pages of a PDF are read at their own resolution, as by -define pdf:scan=true.
        A page stays gray, or in colour, unless making it bilevel loses no stroke.
          -define clean:NAME=false     leaves out the repair of that name
          -define clean:move=false     leaves every pixel in its place
          -define clean:bilevel=true   makes every page bilevel, with photographs dithered;
                                       false makes none
        """
    @overload
    def clone(self, index: int) -> Self:
        """Copy pictures of the list outside the parentheses: `-clone INDICES`.

            clone(index: int)
            clone(indices: str)

        Pictures count from 0, and from -1 at the end: 0, 0,2, 1-3, 1--1.

        - `index`: From 0; a negative one counts from the end
        - `indices`: INDICES, as on the command line
        """
    @overload
    def clone(self, indices: str) -> Self: ...
    def clone_last(self) -> Self:
        """The same as -clone -1: `+clone`."""
    def close_parenthesis(self) -> Self:
        """Add that list to the end of the one outside it: `)`."""
    def clut(self) -> Self:
        """Map each channel of the first picture through the second, a row or a column: `-clut`.

        -interpolate says how the table is read. Alpha is mapped too, unless -channel RGB is set.
        """
    def coalesce(self) -> Self:
        """Turn the frames of an animation into whole pictures, as a viewer shows them: `-coalesce`.

        The canvas is the first picture's page. Use it before -resize and most other operators.
        """
    def color_matrix(self, matrix: str) -> Self:
        """Mix the channels by a matrix: `-color-matrix MATRIX`.

        MATRIX is written as a kernel of -convolve, such as "3x3: 0 0 1 0 1 0 1 0 0". Its rows and
        columns are red, green, blue, black, alpha, and an offset from 0 to 1.

        - `matrix`: MATRIX, as on the command line
        """
    def color_threshold(self, text: str) -> Self:
        """Make the colours between two colours white, and the rest black: `-color-threshold
        LOW-HIGH`.

        - `text`: LOW-HIGH, as on the command line
        """
    @overload
    def colorize(self, percent: float) -> Self:
        """Blend toward the -fill colour: `-colorize PERCENT`.

            colorize(percent: float)
            colorize(percent: str)

        RED,GREEN,BLUE,ALPHA gives each channel its own percentage.

        - `percent`: How much of the fill colour to take
        """
    @overload
    def colorize(self, percent: str) -> Self: ...
    @overload
    def colors(self, count: int) -> Self:
        """Reduce each picture to at most this many colours: `-colors COUNT`.

            colors(count: int)
            colors(count: str)

        -dither says how the error is spread. A PNG of up to 256 colours then gets a palette.

        - `count`: The most colours
        """
    @overload
    def colors(self, count: str) -> Self: ...
    def colorspace(self, space: str) -> Self:
        """Convert to Gray, sRGB, HSL, Lab or another colour space: `-colorspace SPACE`.

        SPACE is one of Gray, LinearGray, sRGB, RGB, CMY, HCL, HSB, HSL, HSV, HWB, Lab, LCH, LCHab,
        Oklab, Rec601YCbCr, Rec709YCbCr, XYZ, YCbCr, YDbDr, YIQ, YPbPr, YUV.

        RGB and LinearGray are linear light. Files take the values as they are, so convert back with
        -colorspace sRGB before writing. From the other spaces a picture is converted back as it is
        written.

        - `space`: SPACE, as on the command line (Gray, LinearGray, sRGB, RGB, CMY, HCL, HSB, HSL,
          HSV, HWB, Lab, LCH, LCHab, Oklab, Rec601YCbCr, Rec709YCbCr, XYZ, YCbCr, YDbDr, YIQ, YPbPr,
          YUV)
        """
    def combine(self) -> Self:
        """Make the pictures the red, green, blue and alpha of one: `-combine`."""
    def combine_as(self, space: str) -> Self:
        """Make the pictures the channels of one in a colour space, such as HSL: `+combine SPACE`.

        - `space`: SPACE, as on the command line
        """
    def comment(self, text: str) -> Self:
        """Set the comment of the pictures in the list, and of those read later: `-comment TEXT`.

        TEXT may hold the escapes of -format.

        - `text`: TEXT, as on the command line
        """
    def compose(self, mode: str) -> Self:
        """Choose how -composite, -flatten, -extent and -border blend: `-compose MODE`.

        MODE is one of Over, SrcOver, DstOver, Src, Dst, Clear, In, SrcIn, DstIn, Out, SrcOut,
        DstOut, Atop, SrcAtop, DstAtop, Xor, Copy, CopyAlpha, CopyOpacity, Dissolve, Blend,
        Modulate, Multiply, Screen, Plus, LinearDodge, LinearBurn, Minus, MinusDst, MinusSrc,
        Divide, DivideDst, DivideSrc, Difference, Exclusion, Darken, Lighten, HardLight, Overlay,
        SoftLight, ColorDodge, ColorBurn.

        The default is Over. Dissolve and Blend take percentages from -define
        compose:args=SOURCE,BELOW, and Modulate from compose:args=BRIGHTNESS,SATURATION. Under
        compose:tile=true, -composite repeats the second picture.

        - `mode`: MODE, as on the command line (Over, SrcOver, DstOver, Src, Dst, Clear, In, SrcIn,
          DstIn, Out, SrcOut, DstOut, Atop, SrcAtop, DstAtop, Xor, Copy, CopyAlpha, CopyOpacity,
          Dissolve, Blend, Modulate, Multiply, Screen, Plus, LinearDodge, LinearBurn, Minus,
          MinusDst, MinusSrc, Divide, DivideDst, DivideSrc, Difference, Exclusion, Darken, Lighten,
          HardLight, Overlay, SoftLight, ColorDodge, ColorBurn)
        """
    def composite(self) -> Self:
        """Lay the second picture on the first: `-composite`.

        -compose says how, and -gravity and -geometry say where. A third picture is a mask: where it
        is
        black, the first stays as it was. The result has the first picture's size, and gains no
        alpha.
        """
    def compress(self, method: str) -> Self:
        """Choose a TIFF's compression: `-compress METHOD`.

        METHOD is None, RLE, LZW, Zip, Fax, Group4 or JPEG. None also makes a PNM plain text.

        - `method`: METHOD, as on the command line (None, RLE, LZW, Zip, Fax, Group4, JPEG)
        """
    @overload
    def connected_components(self, neighbours: int = 8) -> Self:
        """Number the areas of one colour, list them, or merge some away: `-connected-components
        NEIGHBOURS`.

            connected_components(neighbours: int = 8)
            connected_components(neighbours: str)

        NEIGHBOURS is 4 or 8, and -fuzz says which colours are one. Each pixel gets its area's
        number
        as a 16-bit gray; there may be 65536. These defines begin with connected-components:
          verbose=true         print each area's box, centre, size and colour; see also sort,
                               sort-order, exclude-header and exclude-ids
          mean-color=true      give the pixels their area's colour instead
          area-threshold=N-M   merge smaller and larger areas into their neighbours; see also
                               keep-ids, remove-ids, keep-colors, remove-colors, keep-top,
          background-id

        - `neighbours`: 4 or 8
        """
    @overload
    def connected_components(self, neighbours: str) -> Self: ...
    def contrast(self) -> Self:
        """Raise the contrast by one step: `-contrast`."""
    @overload
    def contrast_stretch(self, dark_percent: float, light_percent: float | None = None) -> Self:
        """Stretch the values, letting some pixels clip: `-contrast-stretch DARKxLIGHT`.

            contrast_stretch(dark_percent: float, light_percent: float | None = None)
            contrast_stretch(text: str)

        DARK pixels become black and LIGHT pixels white: counts, or percentages if a % appears.
        LIGHT is
        DARK if left out. The luma decides for all channels, unless -channel is set.

        - `dark_percent`: The share of the pixels that become black
        - `light_percent`: The share that become white; the same if left out
        - `text`: DARKxLIGHT, as on the command line
        """
    @overload
    def contrast_stretch(self, text: str) -> Self: ...
    @overload
    def convolve(self, values: Iterable[float]) -> Self:
        """Correlate with a kernel, divided by its sum: `-convolve KERNEL`.

            convolve(values: Iterable[float])
            convolve(kernel: str)

        KERNEL is one of:
          1,2,1,2,4,2,1,2,1    a square list of values, with commas or blanks between them
          WxH+X+Y: VALUES      any size, row by row; the origin +X+Y is optional
          NAME or NAME:ARGS    such as Sobel:90, Gaussian:0x2 or Disk:3
          @FILE                any of these, from a text file
        A value of nan or - is skipped. Kernels joined by ; run one after another.

        The names are Unity, Gaussian, Blur, Comet, Binomial, LoG, DoG, Laplacian, Sobel, Prewitt,
        Roberts, Compass, Kirsch, FreiChen, Square, Rectangle, Disk, Ring, Diamond, Octagon, Plus,
        Cross.

        -define convolve:scale=[FACTOR][!|^][,IDENTITY][%] normalises the kernel (! by its sum, ^
        its
        positive and negative cells apart), multiplies it by FACTOR and adds IDENTITY at the origin.
        Like -bias, it also acts on the blurs.

        - `values`: A square kernel, row by row
        - `kernel`: KERNEL, as on the command line
        """
    @overload
    def convolve(self, kernel: str) -> Self: ...
    @overload
    def crop(self, width: int, height: int, x: int = 0, y: int = 0) -> Self:
        """Cut out a rectangle, or cut the picture into tiles: `-crop REGION`.

            crop(width: int, height: int, x: int = 0, y: int = 0)
            crop(region: str)

        REGION is one of:
          WxH+X+Y   that rectangle, from the side that -gravity names; ! resets the page to it
          WxH       tiles of that size
          NxM@      N by M tiles; +X+Y makes them overlap
          P%, PxQ%  a share of the picture; P:Q is the largest rectangle of that shape
                    (tiles, unless there is an offset or a gravity)

        The result keeps its place on the page, and a later -crop counts from there, until +repage.
        A rectangle outside the picture gives a warning and one transparent pixel.

        - `width`: In pixels
        - `height`: In pixels
        - `x`: The offset across
        - `y`: The offset down
        - `region`: REGION, as on the command line
        """
    @overload
    def crop(self, region: str) -> Self: ...
    def darken_ink(self) -> Self:
        """Make a page's paper white and its ink black, keeping the grays: `-darken-ink`.

        Pale writing is darkened more than the rest. Photographs keep their tones.
        """
    def debug(self, text: str) -> Self:
        """Accepted, with a warning that there is no log; see --explain: `-debug TEXT`.

        - `text`: TEXT, as on the command line
        """
    def deconstruct(self) -> Self:
        """The same as -layers CompareAny: `-deconstruct`."""
    @overload
    def define(self, key: str, value: str) -> Self:
        """Set a detail of an operator or a format: `-define KEY=VALUE`.

            define(key: str, value: str)
            define(text: str)

        See -filter, -convolve, -compose, -distort and -montage for their keys, and docs/formats.md
        for those of files. A key under a format's name that the format does not heed gives a
        warning.

        - `key`: Such as filter:blur
        - `value`: As on the command line
        - `text`: KEY=VALUE, as on the command line
        """
    @overload
    def define(self, text: str) -> Self: ...
    def delay(self, ticks: str) -> Self:
        """Set how long an animation shows each picture that is read later: `-delay TICKS`.

        A tick is a hundredth of a second; 1x30 is a thirtieth. 20> shortens longer delays, and
        20< lengthens shorter ones. -set delay TICKS changes the pictures now in the list.

        - `ticks`: TICKS, as on the command line
        """
    def delete_last(self) -> Self:
        """The same as -delete -1: `+delete`."""
    @overload
    def delete_pictures(self, index: int) -> Self:
        """Take pictures out of the list: `-delete INDICES`.

            delete_pictures(index: int)
            delete_pictures(indices: str)

        Pictures count from 0, and from -1 at the end: 0, 0,2, 1-3, 1--1.

        - `index`: From 0; a negative one counts from the end
        - `indices`: INDICES, as on the command line
        """
    @overload
    def delete_pictures(self, indices: str) -> Self: ...
    @overload
    def density(self, x: float, y: float | None = None) -> Self:
        """Set the resolution, without touching the pixels: `-density XxY`.

            density(x: float, y: float | None = None)
            density(text: str)

        It is in the units of -units, or else in the picture's own. It also holds for files read
        later.

        - `x`: Pixels for each unit, across
        - `y`: The same down; x if left out
        - `text`: XxY, as on the command line
        """
    @overload
    def density(self, text: str) -> Self: ...
    @overload
    def depth(self, bits: int) -> Self:
        """Set the bits of a sample in the output: `-depth BITS`.

            depth(bits: int)
            depth(bits: str)

        BITS is 1 to 16, or 32 for floats. Below 16 it also rounds the pictures in the list at once.
        Without it, a picture keeps the depth of its file.

        - `bits`: 1 to 16, or 32 for floats
        """
    @overload
    def depth(self, bits: str) -> Self: ...
    @overload
    def deskew(self, percent: float) -> Self:
        """Straighten a page that is turned by up to 15 degrees: `-deskew THRESHOLD`.

            deskew(percent: float)
            deskew(threshold: str)

        Pixels darker than THRESHOLD count as text; 40% suits most scans. The page is
        enlarged, and its corners filled with -background. %[deskew:angle] gives the angle.

        - `percent`: The level below which pixels are text; 40 suits most scans
        - `threshold`: THRESHOLD, as on the command line
        """
    @overload
    def deskew(self, threshold: str) -> Self: ...
    def despeckle(self) -> Self:
        """Reduce speckle while keeping edges: `-despeckle`.

        Crimmins' filter. It takes everything outside the picture for black, which darkens the rim a
        little.
        """
    def difference(self) -> Self:
        """Replace two pictures by the picture of their differences: `-compare`.

        %[distortion] is then their -metric, from 0 to 1.
        """
    def direction(self, direction: str) -> Self:
        """Set text right-to-left or left-to-right, and not as its first letter implies: `-direction
        DIRECTION`.

        - `direction`: DIRECTION, as on the command line
        """
    def dispose(self, method: str) -> Self:
        """Set what becomes of each frame that is read later, once it has been shown: `-dispose
        METHOD`.

        None leaves it, Background clears its rectangle, and Previous brings back what it covered.
        -set dispose METHOD changes the pictures now in the list.

        - `method`: METHOD, as on the command line (Undefined, None, Background, Previous)
        """
    def distort(self, method: str, numbers: str) -> Self:
        """Move the pixels by a geometric map, and keep the size: `-distort METHOD NUMBERS`.

        POINTS are pairs U,V X,Y, each of a place in the picture and the place that it moves to.
          SRT                     [X,Y] [SCALE[,SCALE_Y]] ANGLE [NEW_X,NEW_Y]
          Affine, RigidAffine     POINTS
          AffineProjection        SX,RX,RY,SY,TX,TY
          Perspective             POINTS, four or more; -mattecolor lies beyond the horizon
          PerspectiveProjection   SX,RY,TX,RX,SY,TY,PX,PY
          BilinearForward, BilinearReverse, Shepards   POINTS
          Polynomial              ORDER POINTS
          Barrel, BarrelInverse   A B C [D [X,Y]]
          Arc                     ANGLE [TURN [TOP_RADIUS [BOTTOM_RADIUS]]]
          Polar, DePolar          OUTER[,INNER [X,Y [FROM,TO]]]
          Resize                  SIZE, as for -resize
        @FILE reads the numbers, with 1000 pairs at most. Each pixel is an elliptical weighted
        average
        (EWA) by -filter, Robidoux by default; -filter Point uses -interpolate, and is quicker.
        -virtual-pixel says what lies around the picture. The defines are distort:viewport=WxH+X+Y,
        distort:scale and shepards:power.

        - `method`: METHOD, as on the command line (Affine, AffineProjection, Arc, Barrel,
          BarrelInverse, Bilinear, BilinearForward, BilinearReverse, DePolar, Perspective,
          PerspectiveProjection, Polar, Polynomial, Resize, RigidAffine, ScaleRotateTranslate,
          Shepards, SRT)
        - `numbers`: NUMBERS, as on the command line
        """
    def distort_to_fit(self, method: str, numbers: str) -> Self:
        """Distort into a size that holds the whole result: `+distort METHOD NUMBERS`.

        The result's place on the canvas becomes its offset. See -distort.

        - `method`: METHOD, as on the command line (Affine, AffineProjection, Arc, Barrel,
          BarrelInverse, Bilinear, BilinearForward, BilinearReverse, DePolar, Perspective,
          PerspectiveProjection, Polar, Polynomial, Resize, RigidAffine, ScaleRotateTranslate,
          Shepards, SRT)
        - `numbers`: NUMBERS, as on the command line
        """
    def dither(self, method: str) -> Self:
        """Choose how -colors, -remap, -posterize, GIF and PNG8 spread their error: `-dither
        METHOD`.

        METHOD is one of Undefined, None, Riemersma, FloydSteinberg.
        -define dither:diffusion-amount=50% weakens it.

        - `method`: METHOD, as on the command line (Undefined, None, Riemersma, FloydSteinberg)
        """
    def draw(self, commands: str) -> Self:
        """Draw shapes, text and images: `-draw COMMANDS`.

        COMMANDS is @FILE, or any number of these:
          point X,Y   line X,Y X,Y   rectangle X,Y X,Y   roundrectangle X,Y X,Y RX,RY
          circle X,Y EDGE_X,EDGE_Y   ellipse X,Y RX,RY FROM,TO   arc X,Y X,Y FROM,TO
          polyline, polygon or bezier X,Y ...   path 'SVG PATH DATA'
          text X,Y 'TEXT'   image MODE X,Y WIDTH,HEIGHT 'FILE'
          color or alpha X,Y point|replace|floodfill|filltoborder|reset
          translate, rotate, scale, skewX, skewY, affine, push and pop graphic-context
          fill, fill-opacity, fill-rule, opacity, border-color, stroke, stroke-width,
          stroke-opacity,
          stroke-linecap, stroke-linejoin, stroke-miterlimit, stroke-dasharray, stroke-dashoffset,
          stroke-antialias, font, font-family, font-size, font-weight, font-style, font-stretch,
          gravity,
          text-anchor, text-align, text-antialias, text-undercolor, decorate, direction, kerning,
          interword-spacing, interline-spacing

        - `commands`: COMMANDS, as on the command line
        """
    def drop_blank_pages(self) -> Self:
        """Leave out the pages that have nothing on them, and name each in a warning:
        `-drop-blank-pages`.

        Shadows, black borders, specks under a millimetre and marks at the rim do not count.
        """
    @overload
    def duplicate(self, count: int) -> Self:
        """Add copies of the last picture to the list: `-duplicate COUNT`.

            duplicate(count: int)
            duplicate(count: str)

        COUNT,INDICES copies those pictures instead: 1,-2-1 plays an animation backwards again.

        - `count`: How many copies
        """
    @overload
    def duplicate(self, count: str) -> Self: ...
    def duplicate_last(self) -> Self:
        """The same as -duplicate 1: `+duplicate`."""
    @overload
    def edge(self, radius: float = 1.0) -> Self:
        """Keep only where the picture changes: `-edge RADIUS`.

            edge(radius: float = 1.0)
            edge(radius: str)

        A RADIUS of 0 is 2.

        - `radius`: In pixels
        """
    @overload
    def edge(self, radius: str) -> Self: ...
    @overload
    def emboss(self, sigma: float, *, radius: float = 0.0) -> Self:
        """Make the picture look stamped into metal: `-emboss RADIUSxSIGMA`.

            emboss(sigma: float, *, radius: float = 0.0)
            emboss(text: str)

        - `sigma`: The strength, in pixels
        - `radius`: How far the taps reach; 0 lets sigma decide
        - `text`: RADIUSxSIGMA, as on the command line
        """
    @overload
    def emboss(self, text: str) -> Self: ...
    def encoding(self, name: str) -> Self:
        """Say that text is Unicode, as it always is: `-encoding NAME`.

        - `name`: NAME, as on the command line
        """
    def endian(self, order: str) -> Self:
        """Choose the byte order of raw samples: `-endian ORDER`.

        ORDER is LSB or MSB.

        - `order`: ORDER, as on the command line (LSB, MSB)
        """
    def enhance(self) -> Self:
        """Reduce noise by averaging the neighbours that look alike: `-enhance`."""
    def enlarge_text(self) -> Self:
        """Enlarge a page whose text is too small for OCR: `-enlarge-text`.

        If small letters are under 13 pixels high, a whole factor brings them to 18 or more. The
        resolution grows with it.
        """
    def equalize(self) -> Self:
        """Spread the values evenly: `-equalize`.

        One table, from the histogram of the luma, maps every channel, alpha included. With
        -channel,
        each channel has its own, unless the list names Sync.
        """
    @overload
    def evaluate(self, operation: str, value: float) -> Self:
        """Do arithmetic on each sample: `-evaluate OPERATOR VALUE`.

            evaluate(operation: str, value: float)
            evaluate(operation: str, value: str)

        OPERATOR is one of Add, Subtract, Multiply, Divide, Set, Pow, Min, Max, Abs, Mean, Log, Exp,
        Exponential, Sin, Sine, Cos, Cosine, Threshold, ThresholdBlack, ThresholdWhite.

        A VALUE that is a sample is out of 65535, or a percentage. Results are not clipped.

        - `operation`: What to do (Add, Subtract, Multiply, Divide, Set, Pow, Min, Max, Abs, Mean,
          Log, Exp, Exponential, Sin, Sine, Cos, Cosine, Threshold, ThresholdBlack, ThresholdWhite)
        - `value`: A factor, or a sample out of 65535
        """
    @overload
    def evaluate(self, operation: str, value: str) -> Self: ...
    def evaluate_sequence(self, method: str) -> Self:
        """Make one picture of all, pixel by pixel: `-evaluate-sequence METHOD`.

        METHOD is one of Mean, Median, Min, Max, Add, Sum, Subtract, Multiply, RMS, RootMeanSquare.
        A smaller picture's edges are repeated.

        - `method`: METHOD, as on the command line (Mean, Median, Min, Max, Add, Sum, Subtract,
          Multiply, RMS, RootMeanSquare)
        """
    def even_light(self) -> Self:
        """Take shadows and stains off a page: `-even-light`.

        Divides by the paper's brightness, so that the paper has level 220 of 255 all over,
        and one threshold suits the whole page. Photographs keep their tones.
        """
    @overload
    def extent(self, width: int, height: int, x: int = 0, y: int = 0) -> Self:
        """Pad or cut the picture to a size: `-extent REGION`.

            extent(width: int, height: int, x: int = 0, y: int = 0)
            extent(region: str)

        REGION is WxH+X+Y, placed by -gravity; or P%; or P:Q for the largest such shape inside the
        picture, and P:Q# for the smallest around it. The picture is laid on -background by
        -compose,
        so the colour also shows through transparent pixels.

        - `width`: In pixels
        - `height`: In pixels
        - `x`: The offset across
        - `y`: The offset down
        - `region`: REGION, as on the command line
        """
    @overload
    def extent(self, region: str) -> Self: ...
    def family(self, name: str) -> Self:
        """Choose a family of fonts, if no -font is set: `-family NAME`.

        - `name`: NAME, as on the command line
        """
    def fill(self, colour: str) -> Self:
        """Set the colour of text, shapes and painting, black by default: `-fill COLOUR`.

        An input with a prefix, such as gradient:red-blue, is taken as by -tile.

        - `colour`: COLOUR, as on the command line
        """
    def filter(self, name: str) -> Self:
        """Choose the filter of -resize and -thumbnail: `-filter NAME`.

        NAME is one of Bartlett, Blackman, Bohman, Box, Catrom, Cosine, Cubic, CubicSpline,
        Gaussian, Hamming, Hann, Hanning, Hermite, Jinc, Kaiser, Lagrange, Lanczos, Lanczos2,
        Lanczos2Sharp, LanczosRadius, LanczosSharp, MagicKernelSharp2013, MagicKernelSharp2021,
        Mitchell, Parzen, Point, Quadratic, Robidoux, RobidouxSharp, Sinc, SincFast, Spline,
        Triangle, Welch, Welsh.

        These keys of -define adjust it:
          filter:blur         stretch the filter; below 1 sharpens
          filter:support      how far it reaches, in pixels; filter:lobes as a count of lobes
          filter:b, filter:c  the two parameters of a cubic
          filter:sigma        the width of Gaussian, 0.5 by default
          filter:window       use a sinc with this filter as its window
          filter:win-support  how far the window reaches
          filter:kaiser-beta  the shape of Kaiser, 6.5 by default

        - `name`: NAME, as on the command line (Bartlett, Blackman, Bohman, Box, Catrom, Cosine,
          Cubic, CubicSpline, Gaussian, Hamming, Hann, Hanning, Hermite, Jinc, Kaiser, Lagrange,
          Lanczos, Lanczos2, Lanczos2Sharp, LanczosRadius, LanczosSharp, MagicKernelSharp2013,
          MagicKernelSharp2021, Mitchell, Parzen, Point, Quadratic, Robidoux, RobidouxSharp, Sinc,
          SincFast, Spline, Triangle, Welch, Welsh)
        """
    def find_lines(self, mask: str) -> Self:
        """Replace a bilevel page by one of Tesseract's line masks: `-find-lines MASK`.

        MASK is horizontal, vertical or both; or closed or hollow, the steps before them.
        Sizes follow the vertical resolution, which -density overrides. Without one from 70
        to 2400 dpi, 300 is assumed, with a warning.

        - `mask`: MASK, as on the command line (horizontal, vertical, both, closed, hollow)
        """
    def find_sheet(self) -> Self:
        """Cut the sheet out of a photograph, and undo its perspective: `-find-sheet`.

        The sheet must be lighter than what it lies on, with three of its edges in view.
        """
    def flatten(self) -> Self:
        """Lay all pictures on one canvas of -background: `-flatten`.

        The canvas is the first picture's page, and each picture lies at its page's offset.
        """
    def flip(self) -> Self:
        """Mirror top and bottom: `-flip`."""
    def floodfill(self, text: str, colour: str) -> Self:
        """Give -fill to the area of a colour around a point: `-floodfill +X+Y COLOUR`.

        Pixels are connected by their sides, and are like COLOUR within -fuzz.

        - `text`: +X+Y, as on the command line
        - `colour`: COLOUR, as on the command line
        """
    def floodfill_others(self, text: str, colour: str) -> Self:
        """The same, for the area that is not of that colour: `+floodfill +X+Y COLOUR`.

        Pixels are connected by their sides, and are like COLOUR within -fuzz.

        - `text`: +X+Y, as on the command line
        - `colour`: COLOUR, as on the command line
        """
    def flop(self) -> Self:
        """Mirror left and right: `-flop`."""
    def font(self, name: str) -> Self:
        """Choose a font, by its name or its file: `-font NAME`.

        -list font shows the names. The default is the font that fontconfig gives for Helvetica.

        - `name`: NAME, as on the command line
        """
    def forget_page(self) -> Self:
        """Forget the canvas that a crop left the picture on: `+repage`."""
    def format(self, text: str) -> Self:
        """Choose what identify and info: print for each picture: `-format TEXT`.

        TEXT may hold these escapes. To mogrify, -format is the extension of the outputs.

          %w %[width]              the width
          %h %[height]             the height
          %m %[magick]             the file's format
          %[mime:type]             its media type
          %b %[size]               its size, with a unit
          %B                       its size in bytes
          %i %[input]              its path
          %M                       its name as it was given
          %d %[directory]          its folder
          %f                       its name
          %t %[basename]           its name without the extension
          %e %[extension]          the extension
          %s %[scene]              the picture's place in the file
          %p                       its place in the list
          %n %[scenes]             the length of the list
          %z %[depth]              the bits of a sample
          %q                       the bits that plain numbers in arguments have
          %x %[resolution.x]       the resolution across; 72 if unknown
          %y %[resolution.y]       the resolution down
          %U %[units]              its unit
          %Q %[quality]            the quality; 92 if unknown
          %C %[compression]        the compression
          %[interlace]             the interlacing
          %[jpeg:sampling-factor]  a JPEG's subsampling
          %r                       the class and colour space
          %[colorspace]            the colour space
          %[channels]              the channels and their number
          %A                       Blend if there is alpha, else Undefined
          %[profiles]              the kinds of profile
          %[orientation]           the orientation, by name
          %c                       the comment
          %[comment]               the same, with a warning if there is none
          %l                       the label
          %T                       the delay, in hundredths of a second
          %D                       the disposal
          %[gamma]                 the exponent of its encoding
          %[compose]               the mode of -compose
          %[version]               the ImageMagick whose results these are
          %g                       the page, as WxH+X+Y
          %P %[page]               its size
          %O                       its offset
          %W                       its width
          %H                       its height
          %X                       its offset across
          %Y                       its offset down
          %G                       the size that was read
          %@                       the box that -trim would keep; reads the pixels
          %[opaque]                whether every pixel is opaque; reads the pixels
          %[mean]                  the mean of the samples, out of 65535
          %[median]                their median
          %[min]                   the least
          %[minima]                the same
          %[max]                   the greatest
          %[maxima]                the same
          %[standard-deviation]    their standard deviation
          %[standard_deviation]    the same
          %[skewness]              their skewness
          %[kurtosis]              their kurtosis
          %[entropy]               their entropy, from 0 to 1
          %[bit-depth]             the fewest bits that hold them
          %k %[colors]             the number of colours
          %[type]                  the plainest type that holds the pixels
          %# %[signature]          a hash of the pixels
          %[EXIF:NAME]             an EXIF field; %[EXIF:*] lists them all
          %[IPTC:2:N]              an IPTC field
          %[dc:rights]             a property of XMP, by its prefix and name
          %[profile:icc]           the ICC profile's description
          %[fx:EXPRESSION]         a number, in the language of -fx
          %[pixel:EXPRESSION]      a colour, as in %[pixel:p{0,0}]; %[hex:] gives its digits
          %[KEY]                   a file's text, or what -set or -define gave; %[*] lists them
          %% \\n                    a % and a new line

        - `text`: TEXT, as on the command line
        """
    @overload
    def frame(self, width: int, height: int, outer: int = 0, inner: int = 0) -> Self:
        """Add a frame of -mattecolor, with bevels: `-frame WxH+OUTER+INNER`.

            frame(width: int, height: int, outer: int = 0, inner: int = 0)
            frame(text: str)

        OUTER and INNER are the widths of the two bevels. -bordercolor shows through transparent
        pixels.

        - `width`: At each side, in pixels
        - `height`: At the top and the bottom
        - `outer`: The width of the outer bevel
        - `inner`: The width of the inner bevel
        - `text`: WxH+OUTER+INNER, as on the command line
        """
    @overload
    def frame(self, text: str) -> Self: ...
    @overload
    def function(self, name: str, parameters: Iterable[float]) -> Self:
        """Apply a curve to each sample: `-function NAME PARAMETERS`.

            function(name: str, parameters: Iterable[float])
            function(name: str, parameters: str)

        With x from 0 to 1, and the defaults shown:
          Polynomial  c0,...,cn          highest power first
          Sinusoid    f,p=0,a=0.5,b=0.5  a sin(2 pi (f x + p/360)) + b
          Arcsin      w,c=0.5,r=1,b=0.5  r/pi asin(2 (x - c) / w) + b
          Arctan      s,c=0.5,r=1,b=0.5  r/pi atan(pi s (x - c)) + b

        - `name`: The curve (Polynomial, Sinusoid, Arcsin, Arctan)
        - `parameters`: Its numbers, in order
        """
    @overload
    def function(self, name: str, parameters: str) -> Self: ...
    @overload
    def fuzz(self, percent: float) -> Self:
        """Let colours this close count as equal, in -trim and compare: `-fuzz DISTANCE`.

            fuzz(percent: float)
            fuzz(distance: str)

        DISTANCE is a percentage, or a number out of 65535.

        - `percent`: The distance, as a share of white
        - `distance`: DISTANCE, as on the command line
        """
    @overload
    def fuzz(self, distance: str) -> Self: ...
    def fx(self, expression: str) -> Self:
        """Compute each sample by an expression, and make one picture of the list: `-fx EXPRESSION`.

        Samples run from 0 to 1, and -channel chooses those that change. @FILE reads the text.
          u, v, u[N]       the sample in the first, the second or any picture
          .r .g .b .a      a channel, as in v.g or g alone; also hue, saturation, lightness, luma
          p[DX,DY] p{X,Y}  another pixel, by -interpolate and -virtual-pixel, as in v.p{0,j}.r
          i, j, w, h, n    the column, the row, the size, and the number of pictures
          mean, maxima     also minima, median, standard_deviation, skewness, kurtosis
          red, #0f8, pi    colours and constants; a -define or an escape gives a number too
        Operators are C's, with ^ for a power. Statements end with ; and may assign variables.
        Besides if, while, do, for, channel and rand, the functions are abs, acos, acosh, airy, alt,
        asin, asinh, atan, atan2, atanh, ceil, clamp, cos, cosh, drc, erf, exp, floor, gauss, gcd,
        hypot, int, isnan, j0, j1, jinc, ln, log, logtwo, max, min, mod, not, pow, round, sign, sin,
        sinc, sinh, sqrt, squish, tan, tanh, trunc.

        It is compiled to SIMD code or to a GPU kernel. An expression may have 65536 bytes, 100
        levels of nesting and 256 names, read 1024 places, and take 10 million steps to unroll into
        50000 instructions.

        - `expression`: EXPRESSION, as on the command line
        """
    @overload
    def gamma(self, gamma: float) -> Self:
        """Raise each sample to the power 1/GAMMA: `-gamma GAMMA`.

            gamma(gamma: float)
            gamma(gamma: str)

        - `gamma`: 1 changes nothing
        """
    @overload
    def gamma(self, gamma: str) -> Self: ...
    @overload
    def gaussian_blur(self, sigma: float, *, radius: float = 0.0) -> Self:
        """Blur with a Gaussian sampled at pixel centres: `-gaussian-blur RADIUSxSIGMA`.

            gaussian_blur(sigma: float, *, radius: float = 0.0)
            gaussian_blur(text: str)

        Here it is as fast as -blur, and differs from it only for a small SIGMA.
        SIGMA, in pixels, sets the strength and is 1 if left out. A RADIUS of 0 lets SIGMA
        decide how far the taps reach.

        - `sigma`: The strength, in pixels
        - `radius`: How far the taps reach; 0 lets sigma decide
        - `text`: RADIUSxSIGMA, as on the command line
        """
    @overload
    def gaussian_blur(self, text: str) -> Self: ...
    @overload
    def geometry(self, x: int, y: int) -> Self:
        """Resize, or say where -composite puts a picture: `-geometry REGION`.

            geometry(x: int, y: int)
            geometry(region: str)

        A size alone resizes, as -resize does. With an offset, as in +X+Y or WxH+X+Y, it is kept for
        -composite, and must come after the picture that is to be placed.

        - `x`: The offset across
        - `y`: The offset down
        - `region`: REGION, as on the command line
        """
    @overload
    def geometry(self, region: str) -> Self: ...
    def gravity(self, side: str) -> Self:
        """Choose where the offsets of -crop, -extent, -composite and text count from: `-gravity
        SIDE`.

        SIDE is one of NorthWest, North, NorthEast, West, Center, East, SouthWest, South, SouthEast,
        None, Forget.
        It also aligns the pictures of -append.

        - `side`: SIDE, as on the command line (NorthWest, North, NorthEast, West, Center, East,
          SouthWest, South, SouthEast, None, Forget)
        """
    @overload
    def gray_weights(self, red: float, green: float, blue: float) -> Self:
        """Make 8-bit gray with these weights, as Leptonica does: `-gray-weights R,G,B`.

            gray_weights(red: float, green: float, blue: float)
            gray_weights(text: str)

        The weights are scaled to sum to 1; 0,0,0 means 0.3,0.5,0.2. Alpha is dropped.

        - `red`: Its weight
        - `green`: Its weight
        - `blue`: Its weight
        - `text`: R,G,B, as on the command line
        """
    @overload
    def gray_weights(self, text: str) -> Self: ...
    def grayscale(self, method: str) -> Self:
        """Convert to gray by a chosen formula: `-grayscale METHOD`.

        METHOD is one of Rec709Luma, Rec709Luminance, Rec601Luma, Rec601Luminance, Average,
        Brightness, Lightness, RMS.

        The Luminance methods leave the result in linear light.

        - `method`: METHOD, as on the command line (Rec709Luma, Rec709Luminance, Rec601Luma,
          Rec601Luminance, Average, Brightness, Lightness, RMS)
        """
    def hald_clut(self) -> Self:
        """Map the colours of the first picture through the second, a Hald colour cube:
        `-hald-clut`.
        """
    def highlight_color(self, colour: str) -> Self:
        """Set the colour of pixels that differ in a comparison: `-highlight-color COLOUR`.

        COLOUR is as for -background.

        - `colour`: COLOUR, as on the command line
        """
    @overload
    def implode(self, amount: float) -> Self:
        """Pull the picture toward its centre, or with a negative amount push it out: `-implode
        AMOUNT`.

            implode(amount: float)
            implode(amount: str)

        - `amount`: Such as 0.5
        """
    @overload
    def implode(self, amount: str) -> Self: ...
    def ink(self, operation: str) -> Self:
        """Combine the ink of the last two bilevel pictures: `-ink OPERATOR`.

        OPERATOR is And, Or, Xor or Subtract, which takes the last from the one before. The
        result has the size of that first one, and its pixels where the last does not reach.

        - `operation`: OPERATOR, as on the command line (And, Or, Xor, Subtract)
        """
    @overload
    def insert(self, index: int) -> Self:
        """Move the last picture to another place: `-insert INDICES`.

            insert(index: int)
            insert(indices: str)

        Pictures count from 0, and from -1 at the end: 0, 0,2, 1-3, 1--1.

        - `index`: From 0; a negative one counts from the end
        - `indices`: INDICES, as on the command line
        """
    @overload
    def insert(self, indices: str) -> Self: ...
    def intent(self, intent: str) -> Self:
        """Choose the rendering intent of -profile: `-intent INTENT`.

        INTENT is Perceptual (the default), Relative, Saturation or Absolute.

        - `intent`: INTENT, as on the command line (Perceptual, Relative, Saturation, Absolute)
        """
    def interlace(self, scheme: str) -> Self:
        """Write a progressive JPEG or an interlaced PNG: `-interlace SCHEME`.

        Plane, Line, Partition and JPEG all do so; None does not.

        - `scheme`: SCHEME, as on the command line (None, Line, Plane, Partition, JPEG)
        """
    @overload
    def interline_spacing(self, value: float) -> Self:
        """Add space between lines: `-interline-spacing PIXELS`.

            interline_spacing(value: float)
            interline_spacing(pixels: str)

        - `value`: A number
        - `pixels`: PIXELS, as on the command line
        """
    @overload
    def interline_spacing(self, pixels: str) -> Self: ...
    def interpolate(self, method: str) -> Self:
        """Choose how -fx, -swirl, -clut and the like read between pixels: `-interpolate METHOD`.

        METHOD is one of Average, Average4, Bilinear, Blend, Catrom, Bicubic, Integer, Nearest,
        NearestNeighbor, Spline.
        The default is Bilinear.

        - `method`: METHOD, as on the command line (Average, Average4, Bilinear, Blend, Catrom,
          Bicubic, Integer, Nearest, NearestNeighbor, Spline)
        """
    def interpolative_resize(self, size: str) -> Self:
        """Resize by -interpolate, without a filter: `-interpolative-resize SIZE`.

        SIZE is as for -resize.

        - `size`: SIZE, as on the command line
        """
    @overload
    def interword_spacing(self, value: float) -> Self:
        """Set the space between words: `-interword-spacing PIXELS`.

            interword_spacing(value: float)
            interword_spacing(pixels: str)

        - `value`: A number
        - `pixels`: PIXELS, as on the command line
        """
    @overload
    def interword_spacing(self, pixels: str) -> Self: ...
    @overload
    def inverse_gamma(self, gamma: float) -> Self:
        """Raise each sample to the power GAMMA: `+gamma GAMMA`.

            inverse_gamma(gamma: float)
            inverse_gamma(gamma: str)

        - `gamma`: 1 changes nothing
        """
    @overload
    def inverse_gamma(self, gamma: str) -> Self: ...
    @overload
    def inverse_level(self, black_percent: float, white_percent: float, gamma: float = 1.0) -> Self:
        """Squeeze black and white into a range of values: `+level BLACK,WHITE,GAMMA`.

            inverse_level(black_percent: float, white_percent: float, gamma: float = 1.0)
            inverse_level(text: str)

        The reverse of -level.

        - `black_percent`: The dark end of the range
        - `white_percent`: The light end of the range
        - `gamma`: Of the curve between them
        - `text`: BLACK,WHITE,GAMMA, as on the command line
        """
    @overload
    def inverse_level(self, text: str) -> Self: ...
    def inverse_level_colors(self, text: str) -> Self:
        """Map black and white to two colours: `+level-colors BLACK,WHITE`.

        The reverse of -level-colors. Alpha is mapped too, unless -channel RGB is set.

        - `text`: BLACK,WHITE, as on the command line
        """
    @overload
    def inverse_sigmoidal_contrast(self, strength: float, midpoint_percent: float = 50.0) -> Self:
        """Lower the contrast along an S curve: `+sigmoidal-contrast STRENGTHxMIDPOINT`.

            inverse_sigmoidal_contrast(strength: float, midpoint_percent: float = 50.0)
            inverse_sigmoidal_contrast(text: str)

        The reverse of -sigmoidal-contrast.

        - `strength`: 3 is mild, and 20 a lot
        - `midpoint_percent`: The level where the curve is steepest
        - `text`: STRENGTHxMIDPOINT, as on the command line
        """
    @overload
    def inverse_sigmoidal_contrast(self, text: str) -> Self: ...
    def join_strokes(self) -> Self:
        """Join the dots and gaps in a page's letters: `-join-strokes`.

        A slight blur that follows the text's height, for dot-matrix and thermal print.
        """
    @overload
    def kerning(self, value: float) -> Self:
        """Add space between letters: `-kerning PIXELS`.

            kerning(value: float)
            kerning(pixels: str)

        - `value`: A number
        - `pixels`: PIXELS, as on the command line
        """
    @overload
    def kerning(self, pixels: str) -> Self: ...
    def label(self, text: str) -> Self:
        """Label the pictures that are read later, for montage and %l: `-label TEXT`.

        TEXT may hold the escapes of -format.

        - `text`: TEXT, as on the command line
        """
    @overload
    def lat(self, width: int, height: int, offset_percent: float = 0.0) -> Self:
        """Threshold each sample at the mean of its window, plus an offset: `-lat WxH+OFFSET`.

            lat(width: int, height: int, offset_percent: float = 0.0)
            lat(text: str)

        OFFSET is out of 65535, or a percentage; for dark text it is negative, as in
        25x25-5%. H defaults to 1.

        - `width`: Of the window, in pixels
        - `height`: Of the window, in pixels
        - `offset_percent`: Added to the mean; negative for dark text
        - `text`: WxH+OFFSET, as on the command line
        """
    @overload
    def lat(self, text: str) -> Self: ...
    def layers(self, method: str) -> Self:
        """Work on the pictures as frames or layers of one canvas: `-layers METHOD`.

        METHOD is one of:
          Coalesce              as -coalesce
          Dispose               the canvas after each frame has been disposed of
          CompareAny            crop each frame to where it differs from the one before
          CompareClear          the same, for the pixels that become transparent
          CompareOverlay        the same, for the other pixels
          OptimizeFrame         crop the frames as far as the animation plays the same
          OptimizePlus          the same
          OptimizeTransparency  make transparent the pixels that change nothing
          Optimize              OptimizeFrame, OptimizeTransparency, and a shared palette
          RemoveDups            join neighbours that are the same, and add their delays
          RemoveZero            drop the frames that have no delay
          Composite             lay the pictures after null: on those before it
          Flatten, Mosaic       as -flatten and -mosaic
          Merge                 flatten onto the smallest canvas that holds them all
          TrimBounds            give them that canvas, and leave them apart
        -fuzz says which pixels count as the same.

        - `method`: METHOD, as on the command line (Coalesce, Dispose, CompareAny, CompareClear,
          CompareOverlay, Optimize, OptimizeFrame, OptimizePlus, OptimizeTransparency, RemoveDups,
          RemoveZero, Composite, Merge, Flatten, Mosaic, TrimBounds)
        """
    @overload
    def level(self, black_percent: float, white_percent: float, gamma: float = 1.0) -> Self:
        """Stretch a range of values to black and white: `-level BLACK,WHITE,GAMMA`.

            level(black_percent: float, white_percent: float, gamma: float = 1.0)
            level(text: str)

        The points are out of 65535, or percentages if a % appears. WHITE is 100% less BLACK if left
        out, and GAMMA 1. The result is clipped.

        - `black_percent`: The dark end of the range
        - `white_percent`: The light end of the range
        - `gamma`: Of the curve between them
        - `text`: BLACK,WHITE,GAMMA, as on the command line
        """
    @overload
    def level(self, text: str) -> Self: ...
    def level_colors(self, text: str) -> Self:
        """Stretch each channel so that two colours become black and white: `-level-colors
        BLACK,WHITE`.

        Either colour may be left out. One colour without a comma stands for both.

        - `text`: BLACK,WHITE, as on the command line
        """
    def limit(self, resource: str, amount: str) -> Self:
        """Change a limit on what is read or computed: `-limit RESOURCE AMOUNT`.

        RESOURCE is width, height, area, pages, kernel, metadata, memory, disk, thread or time.
        AMOUNT is such as 2GiB, 500MP or unlimited, and a time is in seconds, from this option on.
        It holds for the files and options after it, and cannot pass the site's policy.
        -list resource shows the limits. file, map and throttle steer only ImageMagick's cache.

        - `resource`: RESOURCE, as on the command line
        - `amount`: AMOUNT, as on the command line
        """
    @overload
    def linear_stretch(self, dark_percent: float, light_percent: float) -> Self:
        """Stretch the values, so that some pixels become black and some white: `-linear-stretch
        DARKxLIGHT`.

            linear_stretch(dark_percent: float, light_percent: float)
            linear_stretch(text: str)

        The numbers count pixels, or are percentages if a % appears. All channels share one range.

        - `dark_percent`: Of the pixels, to become black
        - `light_percent`: Of the pixels, to become white
        - `text`: DARKxLIGHT, as on the command line
        """
    @overload
    def linear_stretch(self, text: str) -> Self: ...
    @overload
    def local_contrast(self, radius: float = 10.0, strength: float = 12.5) -> Self:
        """Raise each pixel's contrast with its surroundings: `-local-contrast RADIUSxSTRENGTH`.

            local_contrast(radius: float = 10.0, strength: float = 12.5)
            local_contrast(text: str)

        RADIUS (default 10) is in five-hundredths of the longer side, and STRENGTH (default 12.5) in
        percent. A negative STRENGTH lowers the contrast.

        - `radius`: In five-hundredths of the longer side
        - `strength`: In percent
        - `text`: RADIUSxSTRENGTH, as on the command line
        """
    @overload
    def local_contrast(self, text: str) -> Self: ...
    def log(self, text: str) -> Self:
        """Accepted, with a warning that there is no log; see --explain: `-log TEXT`.

        - `text`: TEXT, as on the command line
        """
    @overload
    def loop(self, count: int) -> Self:
        """Set how often an animation plays; 0 is for ever: `-loop COUNT`.

            loop(count: int)
            loop(count: str)

        - `count`: 0 for ever
        """
    @overload
    def loop(self, count: str) -> Self: ...
    def lowlight_color(self, colour: str) -> Self:
        """Set the colour of pixels that agree in a comparison: `-lowlight-color COLOUR`.

        COLOUR is as for -background.

        - `colour`: COLOUR, as on the command line
        """
    def matte(self) -> Self:
        """The same as -alpha Set: `-matte`."""
    def mattecolor(self, colour: str) -> Self:
        """Set the colour of frames: `-mattecolor COLOUR`.

        COLOUR is as for -background.

        - `colour`: COLOUR, as on the command line
        """
    @overload
    def median(self, width: int, height: int | None = None) -> Self:
        """The same as -statistic Median: `-median WxH`.

            median(width: int, height: int | None = None)
            median(text: str)

        - `width`: In pixels
        - `height`: The width if left out
        - `text`: WxH, as on the command line
        """
    @overload
    def median(self, text: str) -> Self: ...
    def metric(self, metric: str) -> Self:
        """Choose what compare measures, RMSE by default: `-metric METRIC`.

        METRIC is one of:
          AE    the number of pixels that differ by more than -fuzz
          MAE   the mean difference of a sample, out of 65535; PAE is the largest
          MSE   the mean square of the differences; RMSE is its root
          PSNR  the peak signal-to-noise ratio in decibels; 120 for equal pictures

        - `metric`: METRIC, as on the command line (AE, MAE, MSE, RMSE, PSNR, PAE)
        """
    @overload
    def modulate(
        self, brightness: float = 100.0, saturation: float = 100.0, hue: float = 100.0
    ) -> Self:
        """Scale lightness and saturation, and turn the hue: `-modulate BRIGHTNESS,SATURATION,HUE`.

            modulate(brightness: float = 100.0, saturation: float = 100.0, hue: float = 100.0)
            modulate(text: str)

        Percentages in the HSL model, each 100 if left out. A HUE of 0 or 200 is half a turn.

        - `brightness`: In percent
        - `saturation`: In percent
        - `hue`: 0 or 200 is half a turn
        - `text`: BRIGHTNESS,SATURATION,HUE, as on the command line
        """
    @overload
    def modulate(self, text: str) -> Self: ...
    def monitor(self) -> Self:
        """Have the command show a progress bar on stderr: `-monitor`."""
    def monochrome(self) -> Self:
        """Make the picture black and white: `-monochrome`.

        It normalises the gray and thresholds it at half, as ImageMagick 7 does. For a dither,
        use -colorspace Gray -posterize 2, or -ordered-dither.
        """
    def montage(self, grid: str, geometry: str) -> Self:
        """Arrange the pictures on contact sheets, as the verb montage does: `-montage GRID
        GEOMETRY`.

        GRID is COLUMNSxROWS; a number that is 0 or missing is chosen to fit. GEOMETRY is WxH+X+Y:
        the
        size that each picture is made a thumbnail of, and the margins of its cell. With +X+Y alone,
        the
        pictures keep their sizes. See -label, -gravity, -background and -font, and these keys of
        -define:
          montage:title=TEXT  montage:border=WIDTH  montage:frame=WxH+OUTER+INNER
          montage:shadow      montage:texture=FILE

        - `grid`: GRID, as on the command line
        - `geometry`: GEOMETRY, as on the command line
        """
    @overload
    def morph(self, count: int) -> Self:
        """Put pictures between each two, which fade from one to the next: `-morph COUNT`.

            morph(count: int)
            morph(count: str)

        Their sizes change by even steps too. A single picture is repeated.

        - `count`: Pictures between each two
        """
    @overload
    def morph(self, count: str) -> Self: ...
    def morphology(self, method: str, kernel: str, iterations: int = 1) -> Self:
        """Erode, dilate, open, close or convolve with a kernel: `-morphology METHOD[:N] KERNEL`.

        METHOD is one of Erode, Dilate, Open, Close, Smooth, EdgeIn, EdgeOut, Edge, TopHat,
        BottomHat; or Convolve, which turns the kernel by 180 degrees, or Correlate.
        Dilate spreads white, and so thins ink. Each step runs N times; -1 repeats an erosion or
        a dilation until nothing changes.
        KERNEL is as for -convolve, but is not divided by its sum. The usual shapes are Square:R,
        Rectangle:WxH, Diamond:R, Octagon:R, Disk:R, Plus:R and Cross:R. A rectangle costs the
        logarithm of its sides, any other shape its area.

        - `method`: What to do (Erode, Dilate, Open, Close, Smooth, EdgeIn, EdgeOut, Edge, TopHat,
          BottomHat, Convolve, Correlate)
        - `kernel`: Such as Disk:3, or as for -convolve
        - `iterations`: How often; -1 is until nothing changes
        """
    def mosaic(self) -> Self:
        """As -flatten, on a canvas that reaches the far edges of every picture: `-mosaic`."""
    @overload
    def motion_blur(self, sigma: float, *, angle: float = 0.0, radius: float = 0.0) -> Self:
        """Blur to one side, as motion does: `-motion-blur RADIUSxSIGMA+ANGLE`.

            motion_blur(sigma: float, *, angle: float = 0.0, radius: float = 0.0)
            motion_blur(text: str)

        At an ANGLE of 0 degrees the streaks trail to the left; it turns clockwise.

        - `sigma`: The strength, in pixels
        - `angle`: In degrees, clockwise
        - `radius`: How far the taps reach; 0 lets sigma decide
        - `text`: RADIUSxSIGMA+ANGLE, as on the command line
        """
    @overload
    def motion_blur(self, text: str) -> Self: ...
    def negate(self) -> Self:
        """Replace each sample by its opposite: `-negate`.

        Alpha too, unless -channel RGB is set.
        """
    def negate_grays(self) -> Self:
        """Negate only the gray pixels: `+negate`."""
    def no_ping(self) -> Self:
        """Make identify decode each file, which finds any damage: `+ping`."""
    def noop(self) -> Self:
        """Accepted; it changes no pixel: `-noop`."""
    def normalize(self) -> Self:
        """The same as -contrast-stretch 2%x1%: `-normalize`."""
    def opaque(self, colour: str) -> Self:
        """Paint the pixels of a colour with -fill: `-opaque COLOUR`.

        -fuzz says how far a pixel may be from it.

        - `colour`: COLOUR, as on the command line
        """
    def opaque_except(self, colour: str) -> Self:
        """Paint the pixels of all other colours with -fill: `+opaque COLOUR`.

        - `colour`: COLOUR, as on the command line
        """
    def open_parenthesis(self) -> Self:
        """Start a list of its own, which later operators work on: `(`."""
    def ordered_dither(self, text: str) -> Self:
        """Dither each channel to a few levels with a repeating pattern: `-ordered-dither
        MAP[,LEVELS...]`.

        MAP is one of threshold, checks, o2x2, o3x3, o4x4, o8x8, h4x4a, h6x6a, h8x8a, h4x4o, h6x6o,
        h8x8o, h16x16o, c5x5b, c5x5w, c6x6b, c6x6w, c7x7b, c7x7w.
        Those with o are Bayer's, those with h halftones, and those with c circles.
        LEVELS, for all channels or for each, is 2 by default.

        - `text`: MAP[,LEVELS...], as on the command line
        """
    def orient(self, orientation: str) -> Self:
        """Set the EXIF orientation, without touching the pixels: `-orient ORIENTATION`.

        ORIENTATION is one of Undefined, TopLeft, TopRight, BottomRight, BottomLeft, LeftTop,
        RightTop, RightBottom, LeftBottom.

        - `orientation`: ORIENTATION, as on the command line (Undefined, TopLeft, TopRight,
          BottomRight, BottomLeft, LeftTop, RightTop, RightBottom, LeftBottom)
        """
    def otsu(self) -> Self:
        """Make a page bilevel by Tesseract's global threshold: `-otsu`.

        Each channel gets its own threshold, and a pixel is ink if any says so; light text
        on a dark page becomes ink too. A PNG's alpha is laid over white, while any other
        alpha votes as a channel. --explain gives the thresholds.
        -define otsu:region=WxH+X+Y takes that rectangle alone.
        """
    @overload
    def page(self, width: int, height: int, x: int = 0, y: int = 0) -> Self:
        """Set the page of the pictures in the list, and of those read later: `-page REGION`.

            page(width: int, height: int, x: int = 0, y: int = 0)
            page(region: str)

        REGION is WxH, +X+Y or both. -flatten and -mosaic put each picture at its offset.

        - `width`: In pixels
        - `height`: In pixels
        - `x`: The offset across
        - `y`: The offset down
        - `region`: REGION, as on the command line
        """
    @overload
    def page(self, region: str) -> Self: ...
    @overload
    def paint(self, radius: int) -> Self:
        """Give each pixel the commonest tone around it, as in an oil painting: `-paint RADIUS`.

            paint(radius: int)
            paint(radius: str)

        RADIUS may be 127 at most.

        - `radius`: In pixels
        """
    @overload
    def paint(self, radius: str) -> Self: ...
    def ping(self) -> Self:
        """Describe files as ImageMagick does from their headers: `-ping`."""
    @overload
    def pointsize(self, value: float) -> Self:
        """Set the size of text, 12 by default; at a -density of 72, a point is a pixel: `-pointsize
        POINTS`.

            pointsize(value: float)
            pointsize(points: str)

        - `value`: A number
        - `points`: POINTS, as on the command line
        """
    @overload
    def pointsize(self, points: str) -> Self: ...
    def poly(self, terms: str) -> Self:
        """Add up the pictures, each raised to a power and weighted: `-poly TERMS`.

        TERMS has a weight and a power for each picture, such as '0.7,1 0.3,2'.

        - `terms`: TERMS, as on the command line
        """
    @overload
    def posterize(self, levels: int) -> Self:
        """Round each channel to a few evenly spaced levels: `-posterize LEVELS`.

            posterize(levels: int)
            posterize(levels: str)

        Up to 16 levels are dithered, unless +dither is given.

        - `levels`: Of each channel
        """
    @overload
    def posterize(self, levels: str) -> Self: ...
    @overload
    def precision(self, digits: int) -> Self:
        """Set the significant digits of file sizes and of compare, 6 by default: `-precision
        DIGITS`.

            precision(digits: int)
            precision(digits: str)

        - `digits`: 1 to 30
        """
    @overload
    def precision(self, digits: str) -> Self: ...
    def print(self, text: str) -> Self:
        """Write text, with the escapes of -format for the first picture: `-print TEXT`.

        - `text`: TEXT, as on the command line
        """
    def print_info(self) -> Self:
        """The same as -write info:: `-identify`."""
    def profile(self, file: str) -> Self:
        """Convert to an ICC profile and embed it, or attach another profile: `-profile FILE`.

        A picture without a profile is only labelled with it, as in ImageMagick; a second -profile
        then
        converts. The conversion runs on the host, through Little CMS, between gray, RGB and CMYK.
        A FILE with the extension or prefix xmp, iptc, 8bim or exif is attached as that profile.
        An output with one of those, or icc, is the picture's profile.

        - `file`: FILE, as on the command line
        """
    @overload
    def quality(self, quality: int) -> Self:
        """Set the quality of a JPEG or WebP, or the compression of a PNG: `-quality N`.

            quality(quality: int)
            quality(number: str)

        N is 1 to 100; 0 means the default, which for a JPEG is a JPEG input's quality, or else 92.
        For PNG, its tens digit is the compression level. For WebP, 100 is lossless.

        - `quality`: 1 to 100, or 0 for the default
        - `number`: N, as on the command line
        """
    @overload
    def quality(self, number: str) -> Self: ...
    def quantize(self, space: str) -> Self:
        """With Gray, make -colors choose grays: `-quantize SPACE`.

        - `space`: SPACE, as on the command line
        """
    def quiet(self) -> Self:
        """Give no warnings: `-quiet`."""
    @overload
    def radial_blur(self, angle: float) -> Self:
        """The old name of -rotational-blur: `-radial-blur ANGLE`.

            radial_blur(angle: float)
            radial_blur(angle: str)

        - `angle`: The length of the arc, in degrees
        """
    @overload
    def radial_blur(self, angle: str) -> Self: ...
    @overload
    def raise_edges(self, width: int, height: int | None = None) -> Self:
        """Light the edges, so that the picture looks like a button: `-raise WxH`.

            raise_edges(width: int, height: int | None = None)
            raise_edges(text: str)

        - `width`: In pixels
        - `height`: The width if left out
        - `text`: WxH, as on the command line
        """
    @overload
    def raise_edges(self, text: str) -> Self: ...
    def random_threshold(self, text: str) -> Self:
        """Threshold each sample at a random level: `-random-threshold LOWxHIGH`.

        Samples below LOW become black, and those above HIGH white.

        - `text`: LOWxHIGH, as on the command line
        """
    def range_threshold(self, levels: str) -> Self:
        """Make a range of lumas white, and the rest black: `-range-threshold LEVELS`.

        LEVELS are four, out of 65535 or in percent: where the rise to white begins and ends, and
        where the fall to black does.

        - `levels`: LEVELS, as on the command line
        """
    def read_file(self, file: str) -> Self:
        """Read a file, even if its name looks like an option: `-read FILE`.

        - `file`: FILE, as on the command line
        """
    def recolor(self, matrix: str) -> Self:
        """The same as -color-matrix: `-recolor MATRIX`.

        - `matrix`: MATRIX, as on the command line
        """
    def reduce_contrast(self) -> Self:
        """Lower the contrast by one step: `+contrast`."""
    @overload
    def reduce_noise(self, width: int, height: int | None = None) -> Self:
        """Reduce noise; the same as -statistic NonPeak: `-noise WxH`.

            reduce_noise(width: int, height: int | None = None)
            reduce_noise(text: str)

        - `width`: In pixels
        - `height`: The width if left out
        - `text`: WxH, as on the command line
        """
    @overload
    def reduce_noise(self, text: str) -> Self: ...
    def regard_warnings(self) -> Self:
        """Make any warning an error: `-regard-warnings`.

        A JPEG that is cut short, for one, then fails instead of being read as far as it goes.
        """
    @overload
    def region(self, width: int, height: int, x: int = 0, y: int = 0) -> Self:
        """Let later operators change only a rectangle of the pictures: `-region REGION`.

            region(width: int, height: int, x: int = 0, y: int = 0)
            region(region: str)

        REGION is WxH+X+Y, from the -gravity. The operators still see the whole picture.

        - `width`: In pixels
        - `height`: In pixels
        - `x`: The offset across
        - `y`: The offset down
        - `region`: REGION, as on the command line
        """
    @overload
    def region(self, region: str) -> Self: ...
    def remap(self, file: str) -> Self:
        """Give each pixel the nearest colour of another picture: `-remap FILE`.

        -dither says how the error is spread. Alpha is kept, unless FILE has some.

        - `file`: FILE, as on the command line
        """
    def remove_borders(self) -> Self:
        """Replace a page's black borders, or the scanner's bed, by paper: `-remove-borders`.

        The page keeps its size. A border with text on it stays.
        """
    def remove_lines(self) -> Self:
        """Remove a bilevel page's ruled lines, and keep the letters that touch them:
        `-remove-lines`.

        A line is at least half an inch long, and thinner than a twentieth. The page must be
        straight: see -deskew. The resolution is taken as for -find-lines.
        """
    def remove_matte(self) -> Self:
        """The same as -alpha Off: `+matte`."""
    def remove_profiles(self, names: str) -> Self:
        """Drop profiles by name: `+profile NAMES`.

        NAMES is a list of icc, exif, xmp, iptc, 8bim and app3 to app15, or * for all.
        A ! keeps one: '!icc,*'.

        - `names`: NAMES, as on the command line
        """
    @overload
    def remove_specks(self, area: int) -> Self:
        """Remove a bilevel page's pieces of ink of at most AREA pixels: `-remove-specks AREA`.

            remove_specks(area: int)
            remove_specks(area: str)

        Pixels that touch at a corner are one piece. At 300 dpi, 14 spares full stops.

        - `area`: Of the largest speck, in pixels
        """
    @overload
    def remove_specks(self, area: str) -> Self: ...
    @overload
    def repage(self, width: int, height: int, x: int = 0, y: int = 0) -> Self:
        """Set the canvas that the picture lies on, or its place there: `-repage REGION`.

            repage(width: int, height: int, x: int = 0, y: int = 0)
            repage(region: str)

        REGION is WxH, +X+Y or both; +X+Y! moves the picture by that much.

        - `width`: In pixels
        - `height`: In pixels
        - `x`: The offset across
        - `y`: The offset down
        - `region`: REGION, as on the command line
        """
    @overload
    def repage(self, region: str) -> Self: ...
    @overload
    def resample(self, x: float, y: float | None = None) -> Self:
        """Resize to a resolution, keeping the printed size: `-resample XxY`.

            resample(x: float, y: float | None = None)
            resample(text: str)

        A picture without a resolution counts as 72. The filter is as for -resize.

        - `x`: Pixels for each unit, across
        - `y`: The same down; x if left out
        - `text`: XxY, as on the command line
        """
    @overload
    def resample(self, text: str) -> Self: ...
    def reset_affine(self) -> Self:
        """Go back to the default: `+affine`."""
    def reset_antialias(self) -> Self:
        """Draw text and shapes with whole pixels: `+antialias`."""
    def reset_attenuate(self) -> Self:
        """Go back to noise of the default strength: `+attenuate`."""
    def reset_background(self) -> Self:
        """The same as -background white: `+background`."""
    def reset_bias(self) -> Self:
        """Add no bias: `+bias`."""
    def reset_box(self) -> Self:
        """Go back to the default: `+box`."""
    def reset_channel(self) -> Self:
        """Change all channels again: `+channel`."""
    def reset_comment(self) -> Self:
        """Undo -comment: `+comment`."""
    def reset_compose(self) -> Self:
        """Go back to Over: `+compose`."""
    def reset_delay(self) -> Self:
        """Leave later pictures their own delays: `+delay`."""
    def reset_density(self) -> Self:
        """Leave the resolution of files read later alone: `+density`."""
    def reset_depth(self) -> Self:
        """Write each picture with its own depth: `+depth`."""
    def reset_direction(self) -> Self:
        """Go back to the default: `+direction`."""
    def reset_dispose(self) -> Self:
        """Leave later pictures their own disposal: `+dispose`."""
    def reset_dither(self) -> Self:
        """The same as -dither None: `+dither`."""
    def reset_endian(self) -> Self:
        """Go back to each format's own byte order: `+endian`."""
    def reset_family(self) -> Self:
        """Go back to the default: `+family`."""
    def reset_fill(self) -> Self:
        """Go back to black: `+fill`."""
    def reset_filter(self) -> Self:
        """Go back to the default filters: `+filter`."""
    def reset_font(self) -> Self:
        """Go back to the default: `+font`."""
    def reset_format(self) -> Self:
        """Go back to the default line: `+format`."""
    def reset_fuzz(self) -> Self:
        """Count only equal colours as equal: `+fuzz`."""
    def reset_geometry(self) -> Self:
        """Forget the offset of -geometry: `+geometry`."""
    def reset_gravity(self) -> Self:
        """Count from the top left again: `+gravity`."""
    def reset_interlace(self) -> Self:
        """Write a baseline JPEG or a plain PNG: `+interlace`."""
    def reset_interline_spacing(self) -> Self:
        """Go back to the default: `+interline-spacing`."""
    def reset_interpolate(self) -> Self:
        """Go back to Bilinear: `+interpolate`."""
    def reset_interword_spacing(self) -> Self:
        """Go back to the default: `+interword-spacing`."""
    def reset_kerning(self) -> Self:
        """Go back to the default: `+kerning`."""
    def reset_label(self) -> Self:
        """Give later pictures no label: `+label`."""
    def reset_loop(self) -> Self:
        """Leave an animation its own loop count: `+loop`."""
    def reset_monitor(self) -> Self:
        """Undo -monitor: `+monitor`."""
    def reset_page(self) -> Self:
        """Leave the page of files read later alone: `+page`."""
    def reset_pointsize(self) -> Self:
        """Go back to the default: `+pointsize`."""
    def reset_quality(self) -> Self:
        """Go back to the default quality: `+quality`."""
    def reset_region(self) -> Self:
        """Let them change the whole pictures again: `+region`."""
    def reset_sampling_factor(self) -> Self:
        """Go back to the default subsampling: `+sampling-factor`."""
    def reset_seed(self) -> Self:
        """Draw new noise each time: `+seed`."""
    def reset_size(self) -> Self:
        """Make canvases of one pixel again: `+size`."""
    def reset_stretch(self) -> Self:
        """Go back to the default: `+stretch`."""
    def reset_stroke(self) -> Self:
        """Go back to the default: `+stroke`."""
    def reset_strokewidth(self) -> Self:
        """Go back to the default: `+strokewidth`."""
    def reset_style(self) -> Self:
        """Go back to the default: `+style`."""
    def reset_synchronize(self) -> Self:
        """Leave it to the system when outputs reach the disk: `+synchronize`."""
    def reset_tile(self) -> Self:
        """Fill with the colour again: `+tile`."""
    def reset_tile_offset(self) -> Self:
        """Go back to the default: `+tile-offset`."""
    def reset_type(self) -> Self:
        """Write each picture as the kind that it is: `+type`."""
    def reset_undercolor(self) -> Self:
        """Go back to the default: `+undercolor`."""
    def reset_verbose(self) -> Self:
        """Undo -verbose: `+verbose`."""
    def reset_virtual_pixel(self) -> Self:
        """Go back to Edge: `+virtual-pixel`."""
    def reset_weight(self) -> Self:
        """Go back to the default: `+weight`."""
    @overload
    def resize(
        self, width: int | None = None, height: int | None = None, fit: str = "inside"
    ) -> Self:
        """Change the size with a filter: `-resize SIZE`.

            resize(width: int | None = None, height: int | None = None, fit: str = 'inside')
            resize(size: str)

        Without -filter it uses Lanczos, or Mitchell when enlarging, for pictures with alpha, and
        for gray JPEGs, gray PNGs and files with a palette.

        SIZE is one of:
          WxH      the largest size inside W by H that keeps the shape; also W, or xH
          WxH^     the smallest size that covers W by H
          WxH!     exactly W by H
          WxH>     only shrink; WxH< only enlarges
          P%       a percentage; PxQ% for width and height apart
          N@       about N pixels in all
          P:Q      squeezed to that shape

        - `width`: In pixels; follows the height if left out
        - `height`: In pixels; follows the width if left out
        - `fit`: How the picture meets that size (inside, cover, exact, shrink, enlarge)
        - `size`: SIZE, as on the command line
        """
    @overload
    def resize(self, size: str) -> Self: ...
    @overload
    def resize(self, size: tuple[int, int]) -> Self: ...
    def respect_parentheses(self) -> Self:
        """Let settings made inside parentheses end with them: `-respect-parentheses`."""
    def respect_parenthesis(self) -> Self:
        """The same as -respect-parentheses: `-respect-parenthesis`."""
    def reverse(self) -> Self:
        """Reverse the list: `-reverse`."""
    @overload
    def roll(self, x: int, y: int) -> Self:
        """Shift the picture, and bring what leaves one side in at the other: `-roll OFFSET`.

            roll(x: int, y: int)
            roll(offset: str)

        OFFSET is +X+Y, in pixels or in percent.

        - `x`: To the right, in pixels
        - `y`: Down, in pixels
        - `offset`: OFFSET, as on the command line
        """
    @overload
    def roll(self, offset: str) -> Self: ...
    @overload
    def rotate(self, degrees: float) -> Self:
        """Turn clockwise: `-rotate DEGREES`.

            rotate(degrees: float)
            rotate(degrees: str)

        Quarter turns copy the pixels. Any other angle enlarges the picture, and fills the
        corners with -background. DEGREES> turns only a wide picture, DEGREES< a tall one.

        - `degrees`: Clockwise
        """
    @overload
    def rotate(self, degrees: str) -> Self: ...
    @overload
    def rotational_blur(self, angle: float) -> Self:
        """Blur along circles about the centre: `-rotational-blur ANGLE`.

            rotational_blur(angle: float)
            rotational_blur(angle: str)

        The arc reaches half of ANGLE each way, so its sign does not matter.

        - `angle`: The length of the arc, in degrees
        """
    @overload
    def rotational_blur(self, angle: str) -> Self: ...
    @overload
    def sample(
        self, width: int | None = None, height: int | None = None, fit: str = "inside"
    ) -> Self:
        """Change the size by copying the nearest pixel: `-sample SIZE`.

            sample(width: int | None = None, height: int | None = None, fit: str = 'inside')
            sample(size: str)

        SIZE is as for -resize.

        - `width`: In pixels; follows the height if left out
        - `height`: In pixels; follows the width if left out
        - `fit`: How the picture meets that size (inside, cover, exact, shrink, enlarge)
        - `size`: SIZE, as on the command line
        """
    @overload
    def sample(self, size: str) -> Self: ...
    @overload
    def sample(self, size: tuple[int, int]) -> Self: ...
    def sampling_factor(self, factor: str) -> Self:
        """Choose a JPEG's chroma subsampling: `-sampling-factor FACTOR`.

        FACTOR is such as 2x2 or 4:2:0. The default is a JPEG input's; else 4:4:4 from quality 90,
        and
        4:2:0 below.

        - `factor`: FACTOR, as on the command line
        """
    @overload
    def sauvola(self, window: int, factor: float = 0.34) -> Self:
        """Make a page bilevel by Leptonica's local threshold: `-sauvola WINDOWxFACTOR`.

            sauvola(window: int, factor: float = 0.34)
            sauvola(text: str)

        WINDOW is odd, from 5 to 1023. Tesseract uses 99x0.34 at 300 dpi. Ink must be about
        FACTOR darker than its paper, and solid areas wider than the window turn white.
        Colour is made gray as by -gray-weights 0,0,0.

        - `window`: Its side in pixels, an odd number
        - `factor`: How much darker than its paper ink must be
        - `text`: WINDOWxFACTOR, as on the command line
        """
    @overload
    def sauvola(self, text: str) -> Self: ...
    @overload
    def scale(
        self, width: int | None = None, height: int | None = None, fit: str = "inside"
    ) -> Self:
        """Change the size by averaging areas: `-scale SIZE`.

            scale(width: int | None = None, height: int | None = None, fit: str = 'inside')
            scale(size: str)

        SIZE is as for -resize.

        - `width`: In pixels; follows the height if left out
        - `height`: In pixels; follows the width if left out
        - `fit`: How the picture meets that size (inside, cover, exact, shrink, enlarge)
        - `size`: SIZE, as on the command line
        """
    @overload
    def scale(self, size: str) -> Self: ...
    @overload
    def scale(self, size: tuple[int, int]) -> Self: ...
    @overload
    def scene(self, number: int) -> Self:
        """Number the output files from N: `-scene N`.

            scene(number: int)
            scene(number: str)

        - `number`: Of the first file
        """
    @overload
    def scene(self, number: str) -> Self: ...
    @overload
    def seed(self, seed: int) -> Self:
        """Make the noise repeatable: `-seed N`.

            seed(seed: int)
            seed(number: str)

        A seed gives the same picture on every device, though not ImageMagick's.

        - `seed`: Any number
        - `number`: N, as on the command line
        """
    @overload
    def seed(self, number: str) -> Self: ...
    @overload
    def selective_blur(self, sigma: float, *, percent: float, radius: float = 0.0) -> Self:
        """Blur among the neighbours whose luma is within a threshold: `-selective-blur
        RADIUSxSIGMA+THRESHOLD`.

            selective_blur(sigma: float, *, percent: float, radius: float = 0.0)
            selective_blur(text: str)

        THRESHOLD is out of 65535, or a percentage. The radius may be 31 at most.

        - `sigma`: In pixels
        - `percent`: The threshold, as a share of white
        - `radius`: How far the taps reach; 0 lets sigma decide
        - `text`: RADIUSxSIGMA+THRESHOLD, as on the command line
        """
    @overload
    def selective_blur(self, text: str) -> Self: ...
    def separate(self) -> Self:
        """Make a gray picture of each channel: `-separate`.

        -channel chooses which. If the picture has none of them, the result is black.
        """
    def separate_files(self) -> Self:
        """Write each picture into a file of its own: `+adjoin`."""
    @overload
    def sepia_tone(self, percent: float = 80.0) -> Self:
        """Tone the picture like an old photograph: `-sepia-tone THRESHOLD`.

            sepia_tone(percent: float = 80.0)
            sepia_tone(threshold: str)

        THRESHOLD is out of 65535, or a percentage; 80% is usual.

        - `percent`: 80 is usual
        - `threshold`: THRESHOLD, as on the command line
        """
    @overload
    def sepia_tone(self, threshold: str) -> Self: ...
    def set(self, key: str, value: str) -> Self:
        """Give the pictures a property: `-set KEY VALUE`.

        VALUE may hold the escapes of -format. KEY is one of:
          comment        the comment that is written
          colorspace     what the values mean, without converting them
          filename:NAME  text for %[filename:NAME] in the name of the output
          option:KEY     a -define
          page, delay, dispose, density, units, depth, orientation and the like: as their options
          IPTC:2:N       an IPTC field, such as 116, the copyright notice
          exif:NAME      Artist, Copyright, DateTime, ImageDescription, Make, Model or Software
          tiff:NAME      a descriptive tag of a TIFF: artist, copyright, document and so on
          anything else  text for %[KEY], which a PNG holds

        - `key`: KEY, as on the command line
        - `value`: VALUE, as on the command line
        """
    @overload
    def shade(self, azimuth: float, elevation: float) -> Self:
        """Light the picture as a relief, and keep only the light: `-shade AZIMUTHxELEVATION`.

            shade(azimuth: float, elevation: float)
            shade(text: str)

        - `azimuth`: In degrees
        - `elevation`: In degrees
        - `text`: AZIMUTHxELEVATION, as on the command line
        """
    @overload
    def shade(self, text: str) -> Self: ...
    @overload
    def shade_in_colour(self, azimuth: float, elevation: float) -> Self:
        """Light the picture as a relief, and keep its colours: `+shade AZIMUTHxELEVATION`.

            shade_in_colour(azimuth: float, elevation: float)
            shade_in_colour(text: str)

        - `azimuth`: In degrees
        - `elevation`: In degrees
        - `text`: AZIMUTHxELEVATION, as on the command line
        """
    @overload
    def shade_in_colour(self, text: str) -> Self: ...
    @overload
    def shadow(self, opacity_percent: float, sigma: float, *, x: int = 4, y: int = 4) -> Self:
        """Replace the picture by its shadow, in the colour of -background: `-shadow
        OPACITYxSIGMA+X+Y`.

            shadow(opacity_percent: float, sigma: float, *, x: int = 4, y: int = 4)
            shadow(text: str)

        The offset goes into its place on the canvas, so that -layers merge or -flatten puts it
        there:
          ( +clone -background black -shadow 60x4+5+5 ) +swap -background none -layers merge

        - `opacity_percent`: Of the shadow
        - `sigma`: Its softness, in pixels
        - `x`: To the right, in pixels
        - `y`: Down, in pixels
        - `text`: OPACITYxSIGMA+X+Y, as on the command line
        """
    @overload
    def shadow(self, text: str) -> Self: ...
    def share_palette(self) -> Self:
        """Give all pictures one palette of at most 256 colours: `+remap`.

        It holds the pictures in memory.
        """
    @overload
    def sharpen(self, sigma: float, *, radius: float = 0.0) -> Self:
        """Sharpen by subtracting a Gaussian: `-sharpen RADIUSxSIGMA`.

            sharpen(sigma: float, *, radius: float = 0.0)
            sharpen(text: str)

        SIGMA, in pixels, sets the strength and is 1 if left out. A RADIUS of 0 lets SIGMA
        decide how far the taps reach.

        - `sigma`: The strength, in pixels
        - `radius`: How far the taps reach; 0 lets sigma decide
        - `text`: RADIUSxSIGMA, as on the command line
        """
    @overload
    def sharpen(self, text: str) -> Self: ...
    @overload
    def shave(self, width: int, height: int | None = None) -> Self:
        """Cut columns and rows off every side: `-shave WxH`.

            shave(width: int, height: int | None = None)
            shave(text: str)

        The argument is as for -border.

        - `width`: In pixels
        - `height`: The width if left out
        - `text`: WxH, as on the command line
        """
    @overload
    def shave(self, text: str) -> Self: ...
    @overload
    def shear(self, across: float, down: float = 0.0) -> Self:
        """Slant the picture by angles in degrees, first across and then down: `-shear XxY`.

            shear(across: float, down: float = 0.0)
            shear(text: str)

        One angle stands for both. The picture grows, and is laid on -background.

        - `across`: In degrees
        - `down`: In degrees
        - `text`: XxY, as on the command line
        """
    @overload
    def shear(self, text: str) -> Self: ...
    @overload
    def sigmoidal_contrast(self, strength: float, midpoint_percent: float = 50.0) -> Self:
        """Raise the contrast along an S curve: `-sigmoidal-contrast STRENGTHxMIDPOINT`.

            sigmoidal_contrast(strength: float, midpoint_percent: float = 50.0)
            sigmoidal_contrast(text: str)

        A STRENGTH of 3 is mild and 20 a lot. MIDPOINT is 50% if left out.

        - `strength`: 3 is mild, and 20 a lot
        - `midpoint_percent`: The level where the curve is steepest
        - `text`: STRENGTHxMIDPOINT, as on the command line
        """
    @overload
    def sigmoidal_contrast(self, text: str) -> Self: ...
    @overload
    def sink_edges(self, width: int, height: int | None = None) -> Self:
        """Light the edges, so that the picture looks sunken: `+raise WxH`.

            sink_edges(width: int, height: int | None = None)
            sink_edges(text: str)

        - `width`: In pixels
        - `height`: The width if left out
        - `text`: WxH, as on the command line
        """
    @overload
    def sink_edges(self, text: str) -> Self: ...
    @overload
    def smush(self, spacing: int) -> Self:
        """Stack the pictures, with SPACING rows between what shows of them: `-smush SPACING`.

            smush(spacing: int)
            smush(spacing: str)

        Transparent margins slide into each other, and a negative SPACING overlaps. -gravity aligns
        the pictures, and -background lies behind them.

        - `spacing`: In pixels
        """
    @overload
    def smush(self, spacing: str) -> Self: ...
    @overload
    def smush_across(self, spacing: int) -> Self:
        """The same as -smush, from left to right: `+smush SPACING`.

            smush_across(spacing: int)
            smush_across(spacing: str)

        - `spacing`: In pixels
        """
    @overload
    def smush_across(self, spacing: str) -> Self: ...
    @overload
    def solarize(self, percent: float) -> Self:
        """Negate the samples above a threshold: `-solarize THRESHOLD`.

            solarize(percent: float)
            solarize(threshold: str)

        THRESHOLD is out of 65535, or a percentage.

        - `percent`: The level, as a share of white
        - `threshold`: THRESHOLD, as on the command line
        """
    @overload
    def solarize(self, threshold: str) -> Self: ...
    def sparse_color(self, method: str, points: str) -> Self:
        """Fill the picture with the colours between some points: `-sparse-color METHOD POINTS`.

        METHOD is one of Barycentric, Bilinear, Shepards, Inverse, Voronoi, Manhattan.
        POINTS has X,Y and a colour for each of at most 1000, such as '0,0 red 99,0 blue'.

        - `method`: METHOD, as on the command line (Barycentric, Bilinear, Shepards, Inverse,
          Voronoi, Manhattan)
        - `points`: POINTS, as on the command line
        """
    @overload
    def splice(self, width: int, height: int, x: int = 0, y: int = 0) -> Self:
        """Insert columns and rows of -background: `-splice REGION`.

            splice(width: int, height: int, x: int = 0, y: int = 0)
            splice(region: str)

        WxH+X+Y inserts W columns at X and H rows at Y, placed by -gravity. 0x20 adds 20 rows.

        - `width`: In pixels
        - `height`: In pixels
        - `x`: The offset across
        - `y`: The offset down
        - `region`: REGION, as on the command line
        """
    @overload
    def splice(self, region: str) -> Self: ...
    def split_spreads(self) -> Self:
        """Replace each two-page spread by its left and its right page: `-split-spreads`.

        A spread is wider than high, and has print with a gap down its middle fifth. Other
        pages stay as they are. A spread on its side needs -turn-upright first.
        """
    @overload
    def spread(self, radius: float) -> Self:
        """Take each pixel from a random place nearby: `-spread RADIUS`.

            spread(radius: float)
            spread(radius: str)

        - `radius`: In pixels
        """
    @overload
    def spread(self, radius: str) -> Self: ...
    @overload
    def statistic(self, type: str, width: int, height: int | None = None) -> Self:
        """Replace each sample by a statistic of its window: `-statistic TYPE WxH`.

            statistic(type: str, width: int, height: int | None = None)
            statistic(type: str, text: str)

        TYPE is Median, Minimum, Maximum, Mean, Gradient, NonPeak, RootMeanSquare or
        StandardDeviation.
        W alone gives a square. Of an even number of samples, the median is the upper one.

        - `type`: The statistic (Median, Minimum, Maximum, Mean, Gradient, NonPeak, RootMeanSquare,
          StandardDeviation)
        - `width`: In pixels
        - `height`: The width if left out
        - `text`: WxH, as on the command line
        """
    @overload
    def statistic(self, type: str, text: str) -> Self: ...
    def straighten_lines(self) -> Self:
        """Straighten a page's curved, converging or slanting lines of text: `-straighten-lines`.

        Curves need six long lines of print. The page grows only if ink would leave it.
        """
    def straighten_spread(self) -> Self:
        """Straighten each half of a two-page spread: `-straighten-spread`.

        Any other page is treated as by -straighten-lines.
        """
    def stretch(self, stretch: str) -> Self:
        """Choose the family's width, such as Condensed: `-stretch STRETCH`.

        - `stretch`: STRETCH, as on the command line
        """
    def strip(self) -> Self:
        """Drop all profiles, texts and colour tags: `-strip`.

        The resolution stays. The orientation is not written, but a later -auto-orient still knows
        it.
        """
    def stroke(self, colour: str) -> Self:
        """Set the colour of the outlines of text and shapes, none by default: `-stroke COLOUR`.

        - `colour`: COLOUR, as on the command line
        """
    @overload
    def strokewidth(self, value: float) -> Self:
        """Set the width of outlines, 1 by default: `-strokewidth WIDTH`.

            strokewidth(value: float)
            strokewidth(width: str)

        - `value`: A number
        - `width`: WIDTH, as on the command line
        """
    @overload
    def strokewidth(self, width: str) -> Self: ...
    def style(self, style: str) -> Self:
        """Choose the family's style: Normal, Italic or Oblique: `-style STYLE`.

        - `style`: STYLE, as on the command line
        """
    def swap_last(self) -> Self:
        """The same as -swap -2,-1: `+swap`."""
    @overload
    def swap_pictures(self, first: int, second: int) -> Self:
        """Exchange two pictures: `-swap INDICES`.

            swap_pictures(first: int, second: int)
            swap_pictures(indices: str)

        Pictures count from 0, and from -1 at the end: 0, 0,2, 1-3, 1--1.

        - `first`: An index, from 0
        - `second`: Another; a negative one counts from the end
        - `indices`: INDICES, as on the command line
        """
    @overload
    def swap_pictures(self, indices: str) -> Self: ...
    @overload
    def swirl(self, degrees: float) -> Self:
        """Twist the picture about its centre: `-swirl DEGREES`.

            swirl(degrees: float)
            swirl(degrees: str)

        - `degrees`: How far the centre turns
        """
    @overload
    def swirl(self, degrees: str) -> Self: ...
    def synchronize(self) -> Self:
        """Wait until each output is on the disk: `-synchronize`.

        A crash of the machine then leaves the old file or the new one, whole.
        """
    def taint(self) -> Self:
        """Accepted; it changes no pixel: `-taint`."""
    @overload
    def threshold(self, percent: float) -> Self:
        """Make pixels above a luma white, and the others black: `-threshold VALUE`.

            threshold(percent: float)
            threshold(value: str)

        VALUE is out of 65535, or a percentage. After -channel, each channel is compared
        by itself. Without alpha or -channel, the result is bilevel.

        - `percent`: The level, as a share of white
        - `value`: VALUE, as on the command line
        """
    @overload
    def threshold(self, value: str) -> Self: ...
    @overload
    def thumbnail(
        self, width: int | None = None, height: int | None = None, fit: str = "inside"
    ) -> Self:
        """Shrink quickly, and drop metadata: `-thumbnail SIZE`.

            thumbnail(width: int | None = None, height: int | None = None, fit: str = 'inside')
            thumbnail(size: str)

        Samples to 4 times the size, averages to twice the size, and finishes with -filter or
        LanczosSharp. The result has 8 bits and keeps only its colour profile and resolution.
        SIZE is as for -resize.

        - `width`: In pixels; follows the height if left out
        - `height`: In pixels; follows the width if left out
        - `fit`: How the picture meets that size (inside, cover, exact, shrink, enlarge)
        - `size`: SIZE, as on the command line
        """
    @overload
    def thumbnail(self, size: str) -> Self: ...
    @overload
    def thumbnail(self, size: tuple[int, int]) -> Self: ...
    def tile(self, file: str) -> Self:
        """Fill text and shapes with a repeated picture: `-tile FILE`.

        To montage, -tile is COLUMNSxROWS. To composite it has no argument, and repeats the top
        picture.

        - `file`: FILE, as on the command line
        """
    def tile_offset(self, text: str) -> Self:
        """Set the pixel of a tile that comes first: `-tile-offset +X+Y`.

        - `text`: +X+Y, as on the command line
        """
    @overload
    def tint(self, percent: float) -> Self:
        """Shift the midtones toward the -fill colour: `-tint PERCENT`.

            tint(percent: float)
            tint(percent: str)

        Black and white stay. RED,GREEN,BLUE gives each channel its own percentage.

        - `percent`: How much of the fill colour to take
        """
    @overload
    def tint(self, percent: str) -> Self: ...
    def transparent(self, colour: str) -> Self:
        """Make the pixels of a colour transparent: `-transparent COLOUR`.

        -fuzz says how far a pixel may be from it.

        - `colour`: COLOUR, as on the command line
        """
    def transparent_color(self, colour: str) -> Self:
        """Accepted; it changes no pixel: `-transparent-color COLOUR`.

        - `colour`: COLOUR, as on the command line
        """
    def transparent_except(self, colour: str) -> Self:
        """Make the pixels of all other colours transparent: `+transparent COLOUR`.

        - `colour`: COLOUR, as on the command line
        """
    def transpose(self) -> Self:
        """Mirror about the diagonal from the top left: `-transpose`."""
    def transverse(self) -> Self:
        """Mirror about the diagonal from the top right: `-transverse`."""
    def treedepth(self, depth: str) -> Self:
        """Accepted; it changes no pixel: `-treedepth DEPTH`.

        - `depth`: DEPTH, as on the command line
        """
    def trim(self) -> Self:
        """Cut off the edges that have the colour of the corners: `-trim`.

        -fuzz says how alike they must be. The result keeps its place on the page, until +repage.
        A picture of one colour gives a warning and one transparent pixel.
        """
    def turn_upright(self) -> Self:
        """Turn a page by quarters, so that its text is upright: `-turn-upright`.

        It goes by the letters that rise and hang, and by full stops and commas. A page with too
        little print to be sure of stays as it is.
        """
    def type(self, type: str) -> Self:
        """Convert to a kind of picture, and write pictures as that kind: `-type TYPE`.

        TYPE is one of Bilevel, Grayscale, GrayscaleAlpha, GrayscaleMatte, TrueColor,
        TrueColorAlpha, TrueColorMatte, Palette, PaletteAlpha, PaletteMatte, ColorSeparation,
        Optimize, Undefined.
        Bilevel normalises the gray, and thresholds it at half.

        - `type`: TYPE, as on the command line (Bilevel, Grayscale, GrayscaleAlpha, GrayscaleMatte,
          TrueColor, TrueColorAlpha, TrueColorMatte, Palette, PaletteAlpha, PaletteMatte,
          ColorSeparation, Optimize, Undefined)
        """
    def uncompressed(self) -> Self:
        """Write a TIFF without compression: `+compress`."""
    def undefine(self, key: str) -> Self:
        """Remove a -define: `+define KEY`.

        - `key`: KEY, as on the command line
        """
    def undercolor(self, colour: str) -> Self:
        """Set the colour of the box behind text, none by default: `-undercolor COLOUR`.

        - `colour`: COLOUR, as on the command line
        """
    def unique_colors(self) -> Self:
        """Replace the picture by a row with one pixel of each of its colours: `-unique-colors`."""
    def units(self, unit: str) -> Self:
        """Set the unit of the resolution: `-units UNIT`.

        UNIT is PixelsPerInch, PixelsPerCentimeter or Undefined. A known resolution is converted.

        - `unit`: UNIT, as on the command line (PixelsPerInch, PixelsPerCentimeter, Undefined)
        """
    def unset(self, key: str) -> Self:
        """Take a property away: `+set KEY`.

        - `key`: KEY, as on the command line
        """
    @overload
    def unsharp(
        self, sigma: float, *, gain: float = 1.0, threshold: float = 0.05, radius: float = 0.0
    ) -> Self:
        """Sharpen with an unsharp mask: `-unsharp RADIUSxSIGMA+GAIN+THRESHOLD`.

            unsharp(sigma: float, *, gain: float = 1.0, threshold: float = 0.05, radius: float =
          0.0)
            unsharp(text: str)

        Adds GAIN (default 1) times the difference from -blur RADIUSxSIGMA, wherever twice that
        difference reaches THRESHOLD, a fraction of white (default 0.05).

        - `sigma`: The size of the detail, in pixels
        - `gain`: How much of the detail is added
        - `threshold`: The least contrast that is sharpened, from 0 to 1
        - `radius`: How far the taps reach; 0 lets sigma decide
        - `text`: RADIUSxSIGMA+GAIN+THRESHOLD, as on the command line
        """
    @overload
    def unsharp(self, text: str) -> Self: ...
    def verbose(self) -> Self:
        """Make identify and info: say all, and a conversion describe its files: `-verbose`."""
    @overload
    def vignette(self, sigma: float, *, radius: float = 0.0) -> Self:
        """Fade the picture into -background outside an ellipse: `-vignette RADIUSxSIGMA+X+Y`.

            vignette(sigma: float, *, radius: float = 0.0)
            vignette(text: str)

        SIGMA is the softness. The ellipse is X and Y pixels, or percent, inside the edges; 10% by
        default.

        - `sigma`: The strength, in pixels
        - `radius`: How far the taps reach; 0 lets sigma decide
        - `text`: RADIUSxSIGMA+X+Y, as on the command line
        """
    @overload
    def vignette(self, text: str) -> Self: ...
    def virtual_pixel(self, method: str) -> Self:
        """Choose what blurs and kernels see outside the picture: `-virtual-pixel METHOD`.

        METHOD is one of Edge, Mirror, Tile, Black, Gray, White, Transparent, None, Background,
        HorizontalTile, VerticalTile, HorizontalTileEdge, VerticalTileEdge.

        The default is Edge. Transparent gives pictures an alpha channel; Background gives them
        colour or alpha if -background has it.

        - `method`: METHOD, as on the command line (Edge, Mirror, Tile, Black, Gray, White,
          Transparent, None, Background, HorizontalTile, VerticalTile, HorizontalTileEdge,
          VerticalTileEdge)
        """
    @overload
    def wave(self, amplitude: float, length: float) -> Self:
        """Slide the columns along a sine wave: `-wave AMPLITUDExLENGTH`.

            wave(amplitude: float, length: float)
            wave(text: str)

        The picture grows by twice the amplitude, and -background fills the gaps.

        - `amplitude`: In pixels
        - `length`: Of one wave, in pixels
        - `text`: AMPLITUDExLENGTH, as on the command line
        """
    @overload
    def wave(self, text: str) -> Self: ...
    @overload
    def wavelet_denoise(self, threshold_percent: float, softness: float = 0.0) -> Self:
        """Remove noise, scale by scale: `-wavelet-denoise THRESHOLDxSOFTNESS`.

            wavelet_denoise(threshold_percent: float, softness: float = 0.0)
            wavelet_denoise(text: str)

        THRESHOLD is the strength of the noise, out of 65535 or as a percentage. SOFTNESS, from 0
        (the
        default) to 1, is the share of it that stays.

        - `threshold_percent`: The strength of the noise
        - `softness`: The share of it that stays, from 0 to 1
        - `text`: THRESHOLDxSOFTNESS, as on the command line
        """
    @overload
    def wavelet_denoise(self, text: str) -> Self: ...
    def weight(self, weight: str) -> Self:
        """Choose the family's weight: 100 to 900, or a word such as Bold: `-weight WEIGHT`.

        - `weight`: WEIGHT, as on the command line
        """
    def white_balance(self) -> Self:
        """Take out the cast of the mean colour: `-white-balance`.

        -define white-balance:vibrance=5% also strengthens the reds and greens.
        """
    @overload
    def white_threshold(self, percent: float) -> Self:
        """Make pixels above a luma white, and leave the others: `-white-threshold VALUE`.

            white_threshold(percent: float)
            white_threshold(value: str)

        VALUE is out of 65535, or a percentage, or RED,GREEN,BLUE,ALPHA. After -channel, each
        channel is compared by itself.

        - `percent`: The level, as a share of white
        - `value`: VALUE, as on the command line
        """
    @overload
    def white_threshold(self, value: str) -> Self: ...
    def write_and_restore(self, file: str) -> Self:
        """Write the list as it is now, and go on: `+write FILE`.

        FILE is any output, such as a.png, info:, null: or mpr:NAME, which keeps the list to be read
        as mpr:NAME later. Writing a file holds the list's pictures in memory.

        - `file`: FILE, as on the command line
        """
    def write_copy(self, file: str) -> Self:
        """Write the list as it is now, and go on: `-write FILE`.

        FILE is any output, such as a.png, info:, null: or mpr:NAME, which keeps the list to be read
        as mpr:NAME later. Writing a file holds the list's pictures in memory.

        - `file`: FILE, as on the command line
        """

// `make docs` writes this file from the declarations in src/ops.
// clang-format off
#pragma once

#include <concepts>
#include <optional>
#include <string_view>

#include "pixwind/argument.h"

namespace pixwind {

/// The typed calls of Pipeline, one name for each option.
///
///     const auto thumb = pixwind::Pipeline().resize(800, 600).unsharp(1.0).quality(85);
///
/// Each gives a new pipeline with the option at its end, and throws ErrorCode::Usage for a bad
/// argument. `pixwind --help OPTION` has the details. The deleted overloads keep a fraction from
/// being cut to a whole number.
template <class Pipeline>
class Operations {
 public:
  /// Start a list of its own, which later operators work on: `(`.
  [[nodiscard]] Pipeline open_parenthesis() const {
    return with("open_parenthesis");
  }

  /// Add that list to the end of the one outside it: `)`.
  [[nodiscard]] Pipeline close_parenthesis() const {
    return with("close_parenthesis");
  }

  /// Blur by an amount that follows the edges: `-adaptive-blur RADIUSxSIGMA`.
  /// @param sigma The strength, in pixels.
  /// @param radius How far the taps reach; 0 lets sigma decide.
  [[nodiscard]] Pipeline adaptive_blur(double sigma, double radius = 0) const {
    return with("adaptive_blur", sigma, radius);
  }

  /// Blur by an amount that follows the edges: `-adaptive-blur RADIUSxSIGMA`.
  /// @param text RADIUSxSIGMA, as on the command line.
  [[nodiscard]] Pipeline adaptive_blur(std::string_view text) const {
    return with("adaptive_blur", text);
  }

  /// Resize by triangles that follow the edges, for small changes of size: `-adaptive-resize SIZE`.
  /// @param size SIZE, as on the command line.
  [[nodiscard]] Pipeline adaptive_resize(std::string_view size) const {
    return with("adaptive_resize", size);
  }

  /// Sharpen most near the edges: `-adaptive-sharpen RADIUSxSIGMA`.
  /// @param sigma The strength, in pixels.
  /// @param radius How far the taps reach; 0 lets sigma decide.
  [[nodiscard]] Pipeline adaptive_sharpen(double sigma, double radius = 0) const {
    return with("adaptive_sharpen", sigma, radius);
  }

  /// Sharpen most near the edges: `-adaptive-sharpen RADIUSxSIGMA`.
  /// @param text RADIUSxSIGMA, as on the command line.
  [[nodiscard]] Pipeline adaptive_sharpen(std::string_view text) const {
    return with("adaptive_sharpen", text);
  }

  /// Write all pictures into one file, where the format can: `-adjoin`.
  [[nodiscard]] Pipeline adjoin() const {
    return with("adjoin");
  }

  /// Write each picture into a file of its own: `+adjoin`.
  [[nodiscard]] Pipeline separate_files() const {
    return with("separate_files");
  }

  /// Transform what -draw and -annotate draw: `-affine SX,RX,RY,SY,TX,TY`.
  /// @param text SX,RX,RY,SY,TX,TY, as on the command line.
  [[nodiscard]] Pipeline affine(std::string_view text) const {
    return with("affine", text);
  }

  /// Go back to the default: `+affine`.
  [[nodiscard]] Pipeline reset_affine() const {
    return with("reset_affine");
  }

  /// Add, drop or change the alpha channel: `-alpha MODE`.
  /// @param mode MODE, as on the command line: On, Set, Activate, Off, Deactivate, Remove, Opaque,
  /// Transparent, Extract, Copy, Shape, Background.
  [[nodiscard]] Pipeline alpha(std::string_view mode) const {
    return with("alpha", mode);
  }

  /// Write text on the picture: `-annotate PLACE TEXT`.
  /// @param text With the escapes of -format.
  /// @param x The offset across.
  /// @param y The offset down.
  /// @param degrees Clockwise.
  [[nodiscard]] Pipeline annotate(std::string_view text, std::int64_t x = 0, std::int64_t y = 0, double degrees = 0) const {
    return with("annotate", text, x, y, degrees);
  }

  /// Write text on the picture: `-annotate PLACE TEXT`.
  /// @param place PLACE, as on the command line.
  /// @param text TEXT, as on the command line.
  [[nodiscard]] Pipeline annotate(std::string_view place, std::string_view text) const {
    return with("annotate", place, text);
  }

  /// Smooth the edges of text and shapes, as by default: `-antialias`.
  [[nodiscard]] Pipeline antialias() const {
    return with("antialias");
  }

  /// Draw text and shapes with whole pixels: `+antialias`.
  [[nodiscard]] Pipeline reset_antialias() const {
    return with("reset_antialias");
  }

  /// Join the pictures from top to bottom: `-append`.
  [[nodiscard]] Pipeline append_vertically() const {
    return with("append_vertically");
  }

  /// Join the pictures from left to right: `+append`.
  [[nodiscard]] Pipeline append_horizontally() const {
    return with("append_horizontally");
  }

  /// Scale the noise, 1 by default: `-attenuate FACTOR`.
  /// @param factor Of the noise's strength.
  [[nodiscard]] Pipeline attenuate(double factor) const {
    return with("attenuate", factor);
  }

  /// Scale the noise, 1 by default: `-attenuate FACTOR`.
  /// @param factor FACTOR, as on the command line.
  [[nodiscard]] Pipeline attenuate(std::string_view factor) const {
    return with("attenuate", factor);
  }

  /// Go back to noise of the default strength: `+attenuate`.
  [[nodiscard]] Pipeline reset_attenuate() const {
    return with("reset_attenuate");
  }

  /// Apply the gamma that would bring the mean to middle gray: `-auto-gamma`.
  [[nodiscard]] Pipeline auto_gamma() const {
    return with("auto_gamma");
  }

  /// Stretch the darkest and lightest samples to black and white: `-auto-level`.
  [[nodiscard]] Pipeline auto_level() const {
    return with("auto_level");
  }

  /// Turn the picture upright, as its EXIF orientation says: `-auto-orient`.
  [[nodiscard]] Pipeline auto_orient() const {
    return with("auto_orient");
  }

  /// Threshold at the level that best parts the histogram: `-auto-threshold METHOD`.
  /// @param method METHOD, as on the command line: OTSU.
  [[nodiscard]] Pipeline auto_threshold(std::string_view method) const {
    return with("auto_threshold", method);
  }

  /// The same as -evaluate-sequence Mean: `-average`.
  [[nodiscard]] Pipeline average() const {
    return with("average");
  }

  /// Set the background colour: `-background COLOUR`.
  /// @param colour COLOUR, as on the command line.
  [[nodiscard]] Pipeline background(std::string_view colour) const {
    return with("background", colour);
  }

  /// The same as -background white: `+background`.
  [[nodiscard]] Pipeline reset_background() const {
    return with("reset_background");
  }

  /// Add a value to the result of each convolution: `-bias VALUE`.
  /// @param percent The value, as a share of white.
  [[nodiscard]] Pipeline bias(double percent) const {
    return with("bias", percent);
  }

  /// Add a value to the result of each convolution: `-bias VALUE`.
  /// @param value VALUE, as on the command line.
  [[nodiscard]] Pipeline bias(std::string_view value) const {
    return with("bias", value);
  }

  /// Add no bias: `+bias`.
  [[nodiscard]] Pipeline reset_bias() const {
    return with("reset_bias");
  }

  /// Blur among the neighbours whose luma is near: `-bilateral-blur WxH+LUMA_SIGMA+SIGMA`.
  /// @param width Of the neighbourhood, in pixels.
  /// @param luma_sigma In levels of 255.
  /// @param sigma In pixels.
  [[nodiscard]] Pipeline bilateral_blur(std::int64_t width, double luma_sigma, double sigma) const {
    return with("bilateral_blur", width, luma_sigma, sigma);
  }
  void bilateral_blur(std::floating_point auto, auto...) const = delete;

  /// Blur among the neighbours whose luma is near: `-bilateral-blur WxH+LUMA_SIGMA+SIGMA`.
  /// @param text WxH+LUMA_SIGMA+SIGMA, as on the command line.
  [[nodiscard]] Pipeline bilateral_blur(std::string_view text) const {
    return with("bilateral_blur", text);
  }

  /// Make -profile map one profile's black to the other's: `-black-point-compensation`.
  [[nodiscard]] Pipeline black_point_compensation() const {
    return with("black_point_compensation");
  }

  /// Make pixels below a luma black, and leave the others: `-black-threshold VALUE`.
  /// @param percent The level, as a share of white.
  [[nodiscard]] Pipeline black_threshold(double percent) const {
    return with("black_threshold", percent);
  }

  /// Make pixels below a luma black, and leave the others: `-black-threshold VALUE`.
  /// @param value VALUE, as on the command line.
  [[nodiscard]] Pipeline black_threshold(std::string_view value) const {
    return with("black_threshold", value);
  }

  /// Mute the colours, as moonlight does: `-blue-shift FACTOR`.
  /// @param factor Of the brightness.
  [[nodiscard]] Pipeline blue_shift(double factor = 1.5) const {
    return with("blue_shift", factor);
  }

  /// Mute the colours, as moonlight does: `-blue-shift FACTOR`.
  /// @param factor FACTOR, as on the command line.
  [[nodiscard]] Pipeline blue_shift(std::string_view factor) const {
    return with("blue_shift", factor);
  }

  /// Blur with a Gaussian: `-blur RADIUSxSIGMA`.
  /// @param sigma The strength, in pixels.
  /// @param radius How far the taps reach; 0 lets sigma decide.
  [[nodiscard]] Pipeline blur(double sigma, double radius = 0) const {
    return with("blur", sigma, radius);
  }

  /// Blur with a Gaussian: `-blur RADIUSxSIGMA`.
  /// @param text RADIUSxSIGMA, as on the command line.
  [[nodiscard]] Pipeline blur(std::string_view text) const {
    return with("blur", text);
  }

  /// Add a border of -bordercolor: `-border WxH`.
  /// @param width In pixels.
  /// @param height The width if left out.
  [[nodiscard]] Pipeline border(std::int64_t width, std::optional<std::int64_t> height = {}) const {
    return with("border", width, height);
  }
  void border(std::floating_point auto, auto...) const = delete;

  /// Add a border of -bordercolor: `-border WxH`.
  /// @param text WxH, as on the command line.
  [[nodiscard]] Pipeline border(std::string_view text) const {
    return with("border", text);
  }

  /// Set the colour of -border, #dfdfdf by default: `-bordercolor COLOUR`.
  /// @param colour COLOUR, as on the command line.
  [[nodiscard]] Pipeline bordercolor(std::string_view colour) const {
    return with("bordercolor", colour);
  }

  /// The same as -undercolor: `-box COLOUR`.
  /// @param colour COLOUR, as on the command line.
  [[nodiscard]] Pipeline box(std::string_view colour) const {
    return with("box", colour);
  }

  /// Go back to the default: `+box`.
  [[nodiscard]] Pipeline reset_box() const {
    return with("reset_box");
  }

  /// Grow or shrink a bilevel page's ink by a rectangle, as Leptonica does: `-brick METHOD WxH`.
  /// @param method What to do to the ink: Dilate, Erode, Open, Close, CloseSafe.
  /// @param width In pixels.
  /// @param height In pixels.
  [[nodiscard]] Pipeline brick(std::string_view method, std::int64_t width, std::int64_t height) const {
    return with("brick", method, width, height);
  }

  /// Grow or shrink a bilevel page's ink by a rectangle, as Leptonica does: `-brick METHOD WxH`.
  /// @param method METHOD, as on the command line: Dilate, Erode, Open, Close, CloseSafe.
  /// @param text WxH, as on the command line.
  [[nodiscard]] Pipeline brick(std::string_view method, std::string_view text) const {
    return with("brick", method, text);
  }

  /// Shift and scale the values: `-brightness-contrast BRIGHTNESSxCONTRAST`.
  /// @param brightness From -100 to 100.
  /// @param contrast From -100 to 100.
  [[nodiscard]] Pipeline brightness_contrast(double brightness, double contrast = 0) const {
    return with("brightness_contrast", brightness, contrast);
  }

  /// Shift and scale the values: `-brightness-contrast BRIGHTNESSxCONTRAST`.
  /// @param text BRIGHTNESSxCONTRAST, as on the command line.
  [[nodiscard]] Pipeline brightness_contrast(std::string_view text) const {
    return with("brightness_contrast", text);
  }

  /// Draw the edges in white on black, by Canny's method: `-canny RADIUSxSIGMA+LOW+HIGH`.
  /// @param sigma Of the blur, in pixels.
  /// @param low_percent Where an edge ends.
  /// @param high_percent Where an edge starts.
  /// @param radius Of the blur; 0 lets sigma decide.
  [[nodiscard]] Pipeline canny(double sigma, double low_percent = 10, double high_percent = 30, double radius = 0) const {
    return with("canny", sigma, low_percent, high_percent, radius);
  }

  /// Draw the edges in white on black, by Canny's method: `-canny RADIUSxSIGMA+LOW+HIGH`.
  /// @param text RADIUSxSIGMA+LOW+HIGH, as on the command line.
  [[nodiscard]] Pipeline canny(std::string_view text) const {
    return with("canny", text);
  }

  /// Choose the channels that later operators change: `-channel CHANNELS`.
  /// @param channels CHANNELS, as on the command line.
  [[nodiscard]] Pipeline channel(std::string_view channels) const {
    return with("channel", channels);
  }

  /// Change all channels again: `+channel`.
  [[nodiscard]] Pipeline reset_channel() const {
    return with("reset_channel");
  }

  /// Make the picture look drawn in charcoal: `-charcoal RADIUSxSIGMA`.
  /// @param radius The width of the strokes, in pixels.
  /// @param sigma Their softness.
  [[nodiscard]] Pipeline charcoal(double radius, double sigma = 1) const {
    return with("charcoal", radius, sigma);
  }

  /// Make the picture look drawn in charcoal: `-charcoal RADIUSxSIGMA`.
  /// @param text RADIUSxSIGMA, as on the command line.
  [[nodiscard]] Pipeline charcoal(std::string_view text) const {
    return with("charcoal", text);
  }

  /// Take columns and rows out, and close the gap: `-chop REGION`.
  /// @param width In pixels.
  /// @param height In pixels.
  /// @param x The offset across.
  /// @param y The offset down.
  [[nodiscard]] Pipeline chop(std::int64_t width, std::int64_t height, std::int64_t x = 0, std::int64_t y = 0) const {
    return with("chop", width, height, x, y);
  }
  void chop(std::floating_point auto, auto...) const = delete;

  /// Take columns and rows out, and close the gap: `-chop REGION`.
  /// @param region REGION, as on the command line.
  [[nodiscard]] Pipeline chop(std::string_view region) const {
    return with("chop", region);
  }

  /// Equalize the lightness in tiles, with a limit on the contrast: `-clahe WxH+BINS+LIMIT`.
  /// @param width Of a tile, in pixels.
  /// @param height Of a tile, in pixels.
  /// @param bins Of a histogram.
  /// @param limit Of the contrast.
  [[nodiscard]] Pipeline clahe(std::int64_t width, std::int64_t height, std::int64_t bins = 128, double limit = 3) const {
    return with("clahe", width, height, bins, limit);
  }
  void clahe(std::floating_point auto, auto...) const = delete;

  /// Equalize the lightness in tiles, with a limit on the contrast: `-clahe WxH+BINS+LIMIT`.
  /// @param text WxH+BINS+LIMIT, as on the command line.
  [[nodiscard]] Pipeline clahe(std::string_view text) const {
    return with("clahe", text);
  }

  /// Clip the samples to black and white: `-clamp`.
  [[nodiscard]] Pipeline clamp() const {
    return with("clamp");
  }

  /// Do what this page needs before OCR, and nothing else: `-clean-page`.
  [[nodiscard]] Pipeline clean_page() const {
    return with("clean_page");
  }

  /// Copy pictures of the list outside the parentheses: `-clone INDICES`.
  /// @param index From 0; a negative one counts from the end.
  [[nodiscard]] Pipeline clone(std::int64_t index) const {
    return with("clone", index);
  }
  void clone(std::floating_point auto, auto...) const = delete;

  /// Copy pictures of the list outside the parentheses: `-clone INDICES`.
  /// @param indices INDICES, as on the command line.
  [[nodiscard]] Pipeline clone(std::string_view indices) const {
    return with("clone", indices);
  }

  /// The same as -clone -1: `+clone`.
  [[nodiscard]] Pipeline clone_last() const {
    return with("clone_last");
  }

  /// Map each channel of the first picture through the second, a row or a column: `-clut`.
  [[nodiscard]] Pipeline clut() const {
    return with("clut");
  }

  /// Turn the frames of an animation into whole pictures, as a viewer shows them: `-coalesce`.
  [[nodiscard]] Pipeline coalesce() const {
    return with("coalesce");
  }

  /// Mix the channels by a matrix: `-color-matrix MATRIX`.
  /// @param matrix MATRIX, as on the command line.
  [[nodiscard]] Pipeline color_matrix(std::string_view matrix) const {
    return with("color_matrix", matrix);
  }

  /// Make the colours between two colours white, and the rest black: `-color-threshold LOW-HIGH`.
  /// @param text LOW-HIGH, as on the command line.
  [[nodiscard]] Pipeline color_threshold(std::string_view text) const {
    return with("color_threshold", text);
  }

  /// Blend toward the -fill colour: `-colorize PERCENT`.
  /// @param percent How much of the fill colour to take.
  [[nodiscard]] Pipeline colorize(double percent) const {
    return with("colorize", percent);
  }

  /// Blend toward the -fill colour: `-colorize PERCENT`.
  /// @param percent PERCENT, as on the command line.
  [[nodiscard]] Pipeline colorize(std::string_view percent) const {
    return with("colorize", percent);
  }

  /// Reduce each picture to at most this many colours: `-colors COUNT`.
  /// @param count The most colours.
  [[nodiscard]] Pipeline colors(std::int64_t count) const {
    return with("colors", count);
  }
  void colors(std::floating_point auto, auto...) const = delete;

  /// Reduce each picture to at most this many colours: `-colors COUNT`.
  /// @param count COUNT, as on the command line.
  [[nodiscard]] Pipeline colors(std::string_view count) const {
    return with("colors", count);
  }

  /// Convert to Gray, sRGB, HSL, Lab or another colour space: `-colorspace SPACE`.
  /// @param space SPACE, as on the command line: Gray, LinearGray, sRGB, RGB, CMY, HCL, HSB, HSL,
  /// HSV, HWB, Lab, LCH, LCHab, Oklab, Rec601YCbCr, Rec709YCbCr, XYZ, YCbCr, YDbDr, YIQ, YPbPr,
  /// YUV.
  [[nodiscard]] Pipeline colorspace(std::string_view space) const {
    return with("colorspace", space);
  }

  /// Make the pictures the red, green, blue and alpha of one: `-combine`.
  [[nodiscard]] Pipeline combine() const {
    return with("combine");
  }

  /// Make the pictures the channels of one in a colour space, such as HSL: `+combine SPACE`.
  /// @param space SPACE, as on the command line.
  [[nodiscard]] Pipeline combine_as(std::string_view space) const {
    return with("combine_as", space);
  }

  /// Set the comment of the pictures in the list, and of those read later: `-comment TEXT`.
  /// @param text TEXT, as on the command line.
  [[nodiscard]] Pipeline comment(std::string_view text) const {
    return with("comment", text);
  }

  /// Undo -comment: `+comment`.
  [[nodiscard]] Pipeline reset_comment() const {
    return with("reset_comment");
  }

  /// Replace two pictures by the picture of their differences: `-compare`.
  [[nodiscard]] Pipeline difference() const {
    return with("difference");
  }

  /// Choose how -composite, -flatten, -extent and -border blend: `-compose MODE`.
  /// @param mode MODE, as on the command line: Over, SrcOver, DstOver, Src, Dst, Clear, In, SrcIn,
  /// DstIn, Out, SrcOut, DstOut, Atop, SrcAtop, DstAtop, Xor, Copy, CopyAlpha, CopyOpacity,
  /// Dissolve, Blend, Modulate, Multiply, Screen, Plus, LinearDodge, LinearBurn, Minus, MinusDst,
  /// MinusSrc, Divide, DivideDst, DivideSrc, Difference, Exclusion, Darken, Lighten, HardLight,
  /// Overlay, SoftLight, ColorDodge, ColorBurn.
  [[nodiscard]] Pipeline compose(std::string_view mode) const {
    return with("compose", mode);
  }

  /// Go back to Over: `+compose`.
  [[nodiscard]] Pipeline reset_compose() const {
    return with("reset_compose");
  }

  /// Lay the second picture on the first: `-composite`.
  [[nodiscard]] Pipeline composite() const {
    return with("composite");
  }

  /// Choose a TIFF's compression: `-compress METHOD`.
  /// @param method METHOD, as on the command line: None, RLE, LZW, Zip, Fax, Group4, JPEG.
  [[nodiscard]] Pipeline compress(std::string_view method) const {
    return with("compress", method);
  }

  /// Write a TIFF without compression: `+compress`.
  [[nodiscard]] Pipeline uncompressed() const {
    return with("uncompressed");
  }

  /// Number the areas of one colour, list them, or merge some away: `-connected-components
  /// NEIGHBOURS`.
  /// @param neighbours 4 or 8.
  [[nodiscard]] Pipeline connected_components(std::int64_t neighbours = 8) const {
    return with("connected_components", neighbours);
  }
  void connected_components(std::floating_point auto, auto...) const = delete;

  /// Number the areas of one colour, list them, or merge some away: `-connected-components
  /// NEIGHBOURS`.
  /// @param neighbours NEIGHBOURS, as on the command line.
  [[nodiscard]] Pipeline connected_components(std::string_view neighbours) const {
    return with("connected_components", neighbours);
  }

  /// Raise the contrast by one step: `-contrast`.
  [[nodiscard]] Pipeline contrast() const {
    return with("contrast");
  }

  /// Lower the contrast by one step: `+contrast`.
  [[nodiscard]] Pipeline reduce_contrast() const {
    return with("reduce_contrast");
  }

  /// Stretch the values, letting some pixels clip: `-contrast-stretch DARKxLIGHT`.
  /// @param dark_percent The share of the pixels that become black.
  /// @param light_percent The share that become white; the same if left out.
  [[nodiscard]] Pipeline contrast_stretch(double dark_percent, std::optional<double> light_percent = {}) const {
    return with("contrast_stretch", dark_percent, light_percent);
  }

  /// Stretch the values, letting some pixels clip: `-contrast-stretch DARKxLIGHT`.
  /// @param text DARKxLIGHT, as on the command line.
  [[nodiscard]] Pipeline contrast_stretch(std::string_view text) const {
    return with("contrast_stretch", text);
  }

  /// Correlate with a kernel, divided by its sum: `-convolve KERNEL`.
  /// @param values A square kernel, row by row.
  [[nodiscard]] Pipeline convolve(const std::vector<double>& values) const {
    return with("convolve", values);
  }

  /// Correlate with a kernel, divided by its sum: `-convolve KERNEL`.
  /// @param kernel KERNEL, as on the command line.
  [[nodiscard]] Pipeline convolve(std::string_view kernel) const {
    return with("convolve", kernel);
  }

  /// Cut out a rectangle, or cut the picture into tiles: `-crop REGION`.
  /// @param width In pixels.
  /// @param height In pixels.
  /// @param x The offset across.
  /// @param y The offset down.
  [[nodiscard]] Pipeline crop(std::int64_t width, std::int64_t height, std::int64_t x = 0, std::int64_t y = 0) const {
    return with("crop", width, height, x, y);
  }
  void crop(std::floating_point auto, auto...) const = delete;

  /// Cut out a rectangle, or cut the picture into tiles: `-crop REGION`.
  /// @param region REGION, as on the command line.
  [[nodiscard]] Pipeline crop(std::string_view region) const {
    return with("crop", region);
  }

  /// Make a page's paper white and its ink black, keeping the grays: `-darken-ink`.
  [[nodiscard]] Pipeline darken_ink() const {
    return with("darken_ink");
  }

  /// Accepted, with a warning that there is no log; see --explain: `-debug TEXT`.
  /// @param text TEXT, as on the command line.
  [[nodiscard]] Pipeline debug(std::string_view text) const {
    return with("debug", text);
  }

  /// The same as -layers CompareAny: `-deconstruct`.
  [[nodiscard]] Pipeline deconstruct() const {
    return with("deconstruct");
  }

  /// Set a detail of an operator or a format: `-define KEY=VALUE`.
  /// @param key Such as filter:blur.
  /// @param value As on the command line.
  [[nodiscard]] Pipeline define(std::string_view key, std::string_view value) const {
    return with("define", key, value);
  }

  /// Set a detail of an operator or a format: `-define KEY=VALUE`.
  /// @param text KEY=VALUE, as on the command line.
  [[nodiscard]] Pipeline define(std::string_view text) const {
    return with("define", text);
  }

  /// Remove a -define: `+define KEY`.
  /// @param key KEY, as on the command line.
  [[nodiscard]] Pipeline undefine(std::string_view key) const {
    return with("undefine", key);
  }

  /// Set how long an animation shows each picture that is read later: `-delay TICKS`.
  /// @param ticks TICKS, as on the command line.
  [[nodiscard]] Pipeline delay(std::string_view ticks) const {
    return with("delay", ticks);
  }

  /// Leave later pictures their own delays: `+delay`.
  [[nodiscard]] Pipeline reset_delay() const {
    return with("reset_delay");
  }

  /// Take pictures out of the list: `-delete INDICES`.
  /// @param index From 0; a negative one counts from the end.
  [[nodiscard]] Pipeline delete_pictures(std::int64_t index) const {
    return with("delete_pictures", index);
  }
  void delete_pictures(std::floating_point auto, auto...) const = delete;

  /// Take pictures out of the list: `-delete INDICES`.
  /// @param indices INDICES, as on the command line.
  [[nodiscard]] Pipeline delete_pictures(std::string_view indices) const {
    return with("delete_pictures", indices);
  }

  /// The same as -delete -1: `+delete`.
  [[nodiscard]] Pipeline delete_last() const {
    return with("delete_last");
  }

  /// Set the resolution, without touching the pixels: `-density XxY`.
  /// @param x Pixels for each unit, across.
  /// @param y The same down; x if left out.
  [[nodiscard]] Pipeline density(double x, std::optional<double> y = {}) const {
    return with("density", x, y);
  }

  /// Set the resolution, without touching the pixels: `-density XxY`.
  /// @param text XxY, as on the command line.
  [[nodiscard]] Pipeline density(std::string_view text) const {
    return with("density", text);
  }

  /// Leave the resolution of files read later alone: `+density`.
  [[nodiscard]] Pipeline reset_density() const {
    return with("reset_density");
  }

  /// Set the bits of a sample in the output: `-depth BITS`.
  /// @param bits 1 to 16, or 32 for floats.
  [[nodiscard]] Pipeline depth(std::int64_t bits) const {
    return with("depth", bits);
  }
  void depth(std::floating_point auto, auto...) const = delete;

  /// Set the bits of a sample in the output: `-depth BITS`.
  /// @param bits BITS, as on the command line.
  [[nodiscard]] Pipeline depth(std::string_view bits) const {
    return with("depth", bits);
  }

  /// Write each picture with its own depth: `+depth`.
  [[nodiscard]] Pipeline reset_depth() const {
    return with("reset_depth");
  }

  /// Straighten a page that is turned by up to 15 degrees: `-deskew THRESHOLD`.
  /// @param percent The level below which pixels are text; 40 suits most scans.
  [[nodiscard]] Pipeline deskew(double percent) const {
    return with("deskew", percent);
  }

  /// Straighten a page that is turned by up to 15 degrees: `-deskew THRESHOLD`.
  /// @param threshold THRESHOLD, as on the command line.
  [[nodiscard]] Pipeline deskew(std::string_view threshold) const {
    return with("deskew", threshold);
  }

  /// Reduce speckle while keeping edges: `-despeckle`.
  [[nodiscard]] Pipeline despeckle() const {
    return with("despeckle");
  }

  /// Set text right-to-left or left-to-right, and not as its first letter implies: `-direction
  /// DIRECTION`.
  /// @param direction DIRECTION, as on the command line.
  [[nodiscard]] Pipeline direction(std::string_view direction) const {
    return with("direction", direction);
  }

  /// Go back to the default: `+direction`.
  [[nodiscard]] Pipeline reset_direction() const {
    return with("reset_direction");
  }

  /// Set what becomes of each frame that is read later, once it has been shown: `-dispose METHOD`.
  /// @param method METHOD, as on the command line: Undefined, None, Background, Previous.
  [[nodiscard]] Pipeline dispose(std::string_view method) const {
    return with("dispose", method);
  }

  /// Leave later pictures their own disposal: `+dispose`.
  [[nodiscard]] Pipeline reset_dispose() const {
    return with("reset_dispose");
  }

  /// Move the pixels by a geometric map, and keep the size: `-distort METHOD NUMBERS`.
  /// @param method METHOD, as on the command line: Affine, AffineProjection, Arc, Barrel,
  /// BarrelInverse, Bilinear, BilinearForward, BilinearReverse, DePolar, Perspective,
  /// PerspectiveProjection, Polar, Polynomial, Resize, RigidAffine, ScaleRotateTranslate, Shepards,
  /// SRT.
  /// @param numbers NUMBERS, as on the command line.
  [[nodiscard]] Pipeline distort(std::string_view method, std::string_view numbers) const {
    return with("distort", method, numbers);
  }

  /// Distort into a size that holds the whole result: `+distort METHOD NUMBERS`.
  /// @param method METHOD, as on the command line: Affine, AffineProjection, Arc, Barrel,
  /// BarrelInverse, Bilinear, BilinearForward, BilinearReverse, DePolar, Perspective,
  /// PerspectiveProjection, Polar, Polynomial, Resize, RigidAffine, ScaleRotateTranslate, Shepards,
  /// SRT.
  /// @param numbers NUMBERS, as on the command line.
  [[nodiscard]] Pipeline distort_to_fit(std::string_view method, std::string_view numbers) const {
    return with("distort_to_fit", method, numbers);
  }

  /// Choose how -colors, -remap, -posterize, GIF and PNG8 spread their error: `-dither METHOD`.
  /// @param method METHOD, as on the command line: Undefined, None, Riemersma, FloydSteinberg.
  [[nodiscard]] Pipeline dither(std::string_view method) const {
    return with("dither", method);
  }

  /// The same as -dither None: `+dither`.
  [[nodiscard]] Pipeline reset_dither() const {
    return with("reset_dither");
  }

  /// Draw shapes, text and images: `-draw COMMANDS`.
  /// @param commands COMMANDS, as on the command line.
  [[nodiscard]] Pipeline draw(std::string_view commands) const {
    return with("draw", commands);
  }

  /// Leave out the pages that have nothing on them, and name each in a warning:
  /// `-drop-blank-pages`.
  [[nodiscard]] Pipeline drop_blank_pages() const {
    return with("drop_blank_pages");
  }

  /// Add copies of the last picture to the list: `-duplicate COUNT`.
  /// @param count How many copies.
  [[nodiscard]] Pipeline duplicate(std::int64_t count) const {
    return with("duplicate", count);
  }
  void duplicate(std::floating_point auto, auto...) const = delete;

  /// Add copies of the last picture to the list: `-duplicate COUNT`.
  /// @param count COUNT, as on the command line.
  [[nodiscard]] Pipeline duplicate(std::string_view count) const {
    return with("duplicate", count);
  }

  /// The same as -duplicate 1: `+duplicate`.
  [[nodiscard]] Pipeline duplicate_last() const {
    return with("duplicate_last");
  }

  /// Keep only where the picture changes: `-edge RADIUS`.
  /// @param radius In pixels.
  [[nodiscard]] Pipeline edge(double radius = 1) const {
    return with("edge", radius);
  }

  /// Keep only where the picture changes: `-edge RADIUS`.
  /// @param radius RADIUS, as on the command line.
  [[nodiscard]] Pipeline edge(std::string_view radius) const {
    return with("edge", radius);
  }

  /// Make the picture look stamped into metal: `-emboss RADIUSxSIGMA`.
  /// @param sigma The strength, in pixels.
  /// @param radius How far the taps reach; 0 lets sigma decide.
  [[nodiscard]] Pipeline emboss(double sigma, double radius = 0) const {
    return with("emboss", sigma, radius);
  }

  /// Make the picture look stamped into metal: `-emboss RADIUSxSIGMA`.
  /// @param text RADIUSxSIGMA, as on the command line.
  [[nodiscard]] Pipeline emboss(std::string_view text) const {
    return with("emboss", text);
  }

  /// Say that text is Unicode, as it always is: `-encoding NAME`.
  /// @param name NAME, as on the command line.
  [[nodiscard]] Pipeline encoding(std::string_view name) const {
    return with("encoding", name);
  }

  /// Choose the byte order of raw samples: `-endian ORDER`.
  /// @param order ORDER, as on the command line: LSB, MSB.
  [[nodiscard]] Pipeline endian(std::string_view order) const {
    return with("endian", order);
  }

  /// Go back to each format's own byte order: `+endian`.
  [[nodiscard]] Pipeline reset_endian() const {
    return with("reset_endian");
  }

  /// Reduce noise by averaging the neighbours that look alike: `-enhance`.
  [[nodiscard]] Pipeline enhance() const {
    return with("enhance");
  }

  /// Enlarge a page whose text is too small for OCR: `-enlarge-text`.
  [[nodiscard]] Pipeline enlarge_text() const {
    return with("enlarge_text");
  }

  /// Spread the values evenly: `-equalize`.
  [[nodiscard]] Pipeline equalize() const {
    return with("equalize");
  }

  /// Do arithmetic on each sample: `-evaluate OPERATOR VALUE`.
  /// @param operation What to do: Add, Subtract, Multiply, Divide, Set, Pow, Min, Max, Abs, Mean,
  /// Log, Exp, Exponential, Sin, Sine, Cos, Cosine, Threshold, ThresholdBlack, ThresholdWhite.
  /// @param value A factor, or a sample out of 65535.
  [[nodiscard]] Pipeline evaluate(std::string_view operation, double value) const {
    return with("evaluate", operation, value);
  }

  /// Do arithmetic on each sample: `-evaluate OPERATOR VALUE`.
  /// @param operation OPERATOR, as on the command line: Add, Subtract, Multiply, Divide, Set, Pow,
  /// Min, Max, Abs, Mean, Log, Exp, Exponential, Sin, Sine, Cos, Cosine, Threshold, ThresholdBlack,
  /// ThresholdWhite.
  /// @param value VALUE, as on the command line.
  [[nodiscard]] Pipeline evaluate(std::string_view operation, std::string_view value) const {
    return with("evaluate", operation, value);
  }

  /// Make one picture of all, pixel by pixel: `-evaluate-sequence METHOD`.
  /// @param method METHOD, as on the command line: Mean, Median, Min, Max, Add, Sum, Subtract,
  /// Multiply, RMS, RootMeanSquare.
  [[nodiscard]] Pipeline evaluate_sequence(std::string_view method) const {
    return with("evaluate_sequence", method);
  }

  /// Take shadows and stains off a page: `-even-light`.
  [[nodiscard]] Pipeline even_light() const {
    return with("even_light");
  }

  /// Pad or cut the picture to a size: `-extent REGION`.
  /// @param width In pixels.
  /// @param height In pixels.
  /// @param x The offset across.
  /// @param y The offset down.
  [[nodiscard]] Pipeline extent(std::int64_t width, std::int64_t height, std::int64_t x = 0, std::int64_t y = 0) const {
    return with("extent", width, height, x, y);
  }
  void extent(std::floating_point auto, auto...) const = delete;

  /// Pad or cut the picture to a size: `-extent REGION`.
  /// @param region REGION, as on the command line.
  [[nodiscard]] Pipeline extent(std::string_view region) const {
    return with("extent", region);
  }

  /// Choose a family of fonts, if no -font is set: `-family NAME`.
  /// @param name NAME, as on the command line.
  [[nodiscard]] Pipeline family(std::string_view name) const {
    return with("family", name);
  }

  /// Go back to the default: `+family`.
  [[nodiscard]] Pipeline reset_family() const {
    return with("reset_family");
  }

  /// Set the colour of text, shapes and painting, black by default: `-fill COLOUR`.
  /// @param colour COLOUR, as on the command line.
  [[nodiscard]] Pipeline fill(std::string_view colour) const {
    return with("fill", colour);
  }

  /// Go back to black: `+fill`.
  [[nodiscard]] Pipeline reset_fill() const {
    return with("reset_fill");
  }

  /// Choose the filter of -resize and -thumbnail: `-filter NAME`.
  /// @param name NAME, as on the command line: Bartlett, Blackman, Bohman, Box, Catrom, Cosine,
  /// Cubic, CubicSpline, Gaussian, Hamming, Hann, Hanning, Hermite, Jinc, Kaiser, Lagrange,
  /// Lanczos, Lanczos2, Lanczos2Sharp, LanczosRadius, LanczosSharp, MagicKernelSharp2013,
  /// MagicKernelSharp2021, Mitchell, Parzen, Point, Quadratic, Robidoux, RobidouxSharp, Sinc,
  /// SincFast, Spline, Triangle, Welch, Welsh.
  [[nodiscard]] Pipeline filter(std::string_view name) const {
    return with("filter", name);
  }

  /// Go back to the default filters: `+filter`.
  [[nodiscard]] Pipeline reset_filter() const {
    return with("reset_filter");
  }

  /// Replace a bilevel page by one of Tesseract's line masks: `-find-lines MASK`.
  /// @param mask MASK, as on the command line: horizontal, vertical, both, closed, hollow.
  [[nodiscard]] Pipeline find_lines(std::string_view mask) const {
    return with("find_lines", mask);
  }

  /// Cut the sheet out of a photograph, and undo its perspective: `-find-sheet`.
  [[nodiscard]] Pipeline find_sheet() const {
    return with("find_sheet");
  }

  /// Lay all pictures on one canvas of -background: `-flatten`.
  [[nodiscard]] Pipeline flatten() const {
    return with("flatten");
  }

  /// Mirror top and bottom: `-flip`.
  [[nodiscard]] Pipeline flip() const {
    return with("flip");
  }

  /// Give -fill to the area of a colour around a point: `-floodfill +X+Y COLOUR`.
  /// @param text +X+Y, as on the command line.
  /// @param colour COLOUR, as on the command line.
  [[nodiscard]] Pipeline floodfill(std::string_view text, std::string_view colour) const {
    return with("floodfill", text, colour);
  }

  /// The same, for the area that is not of that colour: `+floodfill +X+Y COLOUR`.
  /// @param text +X+Y, as on the command line.
  /// @param colour COLOUR, as on the command line.
  [[nodiscard]] Pipeline floodfill_others(std::string_view text, std::string_view colour) const {
    return with("floodfill_others", text, colour);
  }

  /// Mirror left and right: `-flop`.
  [[nodiscard]] Pipeline flop() const {
    return with("flop");
  }

  /// Choose a font, by its name or its file: `-font NAME`.
  /// @param name NAME, as on the command line.
  [[nodiscard]] Pipeline font(std::string_view name) const {
    return with("font", name);
  }

  /// Go back to the default: `+font`.
  [[nodiscard]] Pipeline reset_font() const {
    return with("reset_font");
  }

  /// Choose what identify and info: print for each picture: `-format TEXT`.
  /// @param text TEXT, as on the command line.
  [[nodiscard]] Pipeline format(std::string_view text) const {
    return with("format", text);
  }

  /// Go back to the default line: `+format`.
  [[nodiscard]] Pipeline reset_format() const {
    return with("reset_format");
  }

  /// Add a frame of -mattecolor, with bevels: `-frame WxH+OUTER+INNER`.
  /// @param width At each side, in pixels.
  /// @param height At the top and the bottom.
  /// @param outer The width of the outer bevel.
  /// @param inner The width of the inner bevel.
  [[nodiscard]] Pipeline frame(std::int64_t width, std::int64_t height, std::int64_t outer = 0, std::int64_t inner = 0) const {
    return with("frame", width, height, outer, inner);
  }
  void frame(std::floating_point auto, auto...) const = delete;

  /// Add a frame of -mattecolor, with bevels: `-frame WxH+OUTER+INNER`.
  /// @param text WxH+OUTER+INNER, as on the command line.
  [[nodiscard]] Pipeline frame(std::string_view text) const {
    return with("frame", text);
  }

  /// Apply a curve to each sample: `-function NAME PARAMETERS`.
  /// @param name The curve: Polynomial, Sinusoid, Arcsin, Arctan.
  /// @param parameters Its numbers, in order.
  [[nodiscard]] Pipeline function(std::string_view name, const std::vector<double>& parameters) const {
    return with("function", name, parameters);
  }

  /// Apply a curve to each sample: `-function NAME PARAMETERS`.
  /// @param name NAME, as on the command line: Polynomial, Sinusoid, Arcsin, Arctan.
  /// @param parameters PARAMETERS, as on the command line.
  [[nodiscard]] Pipeline function(std::string_view name, std::string_view parameters) const {
    return with("function", name, parameters);
  }

  /// Let colours this close count as equal, in -trim and compare: `-fuzz DISTANCE`.
  /// @param percent The distance, as a share of white.
  [[nodiscard]] Pipeline fuzz(double percent) const {
    return with("fuzz", percent);
  }

  /// Let colours this close count as equal, in -trim and compare: `-fuzz DISTANCE`.
  /// @param distance DISTANCE, as on the command line.
  [[nodiscard]] Pipeline fuzz(std::string_view distance) const {
    return with("fuzz", distance);
  }

  /// Count only equal colours as equal: `+fuzz`.
  [[nodiscard]] Pipeline reset_fuzz() const {
    return with("reset_fuzz");
  }

  /// Compute each sample by an expression, and make one picture of the list: `-fx EXPRESSION`.
  /// @param expression EXPRESSION, as on the command line.
  [[nodiscard]] Pipeline fx(std::string_view expression) const {
    return with("fx", expression);
  }

  /// Raise each sample to the power 1/GAMMA: `-gamma GAMMA`.
  /// @param gamma 1 changes nothing.
  [[nodiscard]] Pipeline gamma(double gamma) const {
    return with("gamma", gamma);
  }

  /// Raise each sample to the power 1/GAMMA: `-gamma GAMMA`.
  /// @param gamma GAMMA, as on the command line.
  [[nodiscard]] Pipeline gamma(std::string_view gamma) const {
    return with("gamma", gamma);
  }

  /// Raise each sample to the power GAMMA: `+gamma GAMMA`.
  /// @param gamma 1 changes nothing.
  [[nodiscard]] Pipeline inverse_gamma(double gamma) const {
    return with("inverse_gamma", gamma);
  }

  /// Raise each sample to the power GAMMA: `+gamma GAMMA`.
  /// @param gamma GAMMA, as on the command line.
  [[nodiscard]] Pipeline inverse_gamma(std::string_view gamma) const {
    return with("inverse_gamma", gamma);
  }

  /// Blur with a Gaussian sampled at pixel centres: `-gaussian-blur RADIUSxSIGMA`.
  /// @param sigma The strength, in pixels.
  /// @param radius How far the taps reach; 0 lets sigma decide.
  [[nodiscard]] Pipeline gaussian_blur(double sigma, double radius = 0) const {
    return with("gaussian_blur", sigma, radius);
  }

  /// Blur with a Gaussian sampled at pixel centres: `-gaussian-blur RADIUSxSIGMA`.
  /// @param text RADIUSxSIGMA, as on the command line.
  [[nodiscard]] Pipeline gaussian_blur(std::string_view text) const {
    return with("gaussian_blur", text);
  }

  /// Resize, or say where -composite puts a picture: `-geometry REGION`.
  /// @param x The offset across.
  /// @param y The offset down.
  [[nodiscard]] Pipeline geometry(std::int64_t x, std::int64_t y) const {
    return with("geometry", x, y);
  }
  void geometry(std::floating_point auto, auto...) const = delete;

  /// Resize, or say where -composite puts a picture: `-geometry REGION`.
  /// @param region REGION, as on the command line.
  [[nodiscard]] Pipeline geometry(std::string_view region) const {
    return with("geometry", region);
  }

  /// Forget the offset of -geometry: `+geometry`.
  [[nodiscard]] Pipeline reset_geometry() const {
    return with("reset_geometry");
  }

  /// Choose where the offsets of -crop, -extent, -composite and text count from: `-gravity SIDE`.
  /// @param side SIDE, as on the command line: NorthWest, North, NorthEast, West, Center, East,
  /// SouthWest, South, SouthEast, None, Forget.
  [[nodiscard]] Pipeline gravity(std::string_view side) const {
    return with("gravity", side);
  }

  /// Count from the top left again: `+gravity`.
  [[nodiscard]] Pipeline reset_gravity() const {
    return with("reset_gravity");
  }

  /// Make 8-bit gray with these weights, as Leptonica does: `-gray-weights R,G,B`.
  /// @param red Its weight.
  /// @param green Its weight.
  /// @param blue Its weight.
  [[nodiscard]] Pipeline gray_weights(double red, double green, double blue) const {
    return with("gray_weights", red, green, blue);
  }

  /// Make 8-bit gray with these weights, as Leptonica does: `-gray-weights R,G,B`.
  /// @param text R,G,B, as on the command line.
  [[nodiscard]] Pipeline gray_weights(std::string_view text) const {
    return with("gray_weights", text);
  }

  /// Convert to gray by a chosen formula: `-grayscale METHOD`.
  /// @param method METHOD, as on the command line: Rec709Luma, Rec709Luminance, Rec601Luma,
  /// Rec601Luminance, Average, Brightness, Lightness, RMS.
  [[nodiscard]] Pipeline grayscale(std::string_view method) const {
    return with("grayscale", method);
  }

  /// Map the colours of the first picture through the second, a Hald colour cube: `-hald-clut`.
  [[nodiscard]] Pipeline hald_clut() const {
    return with("hald_clut");
  }

  /// Set the colour of pixels that differ in a comparison: `-highlight-color COLOUR`.
  /// @param colour COLOUR, as on the command line.
  [[nodiscard]] Pipeline highlight_color(std::string_view colour) const {
    return with("highlight_color", colour);
  }

  /// The same as -write info:: `-identify`.
  [[nodiscard]] Pipeline print_info() const {
    return with("print_info");
  }

  /// Pull the picture toward its centre, or with a negative amount push it out: `-implode AMOUNT`.
  /// @param amount Such as 0.5.
  [[nodiscard]] Pipeline implode(double amount) const {
    return with("implode", amount);
  }

  /// Pull the picture toward its centre, or with a negative amount push it out: `-implode AMOUNT`.
  /// @param amount AMOUNT, as on the command line.
  [[nodiscard]] Pipeline implode(std::string_view amount) const {
    return with("implode", amount);
  }

  /// Combine the ink of the last two bilevel pictures: `-ink OPERATOR`.
  /// @param operation OPERATOR, as on the command line: And, Or, Xor, Subtract.
  [[nodiscard]] Pipeline ink(std::string_view operation) const {
    return with("ink", operation);
  }

  /// Move the last picture to another place: `-insert INDICES`.
  /// @param index From 0; a negative one counts from the end.
  [[nodiscard]] Pipeline insert(std::int64_t index) const {
    return with("insert", index);
  }
  void insert(std::floating_point auto, auto...) const = delete;

  /// Move the last picture to another place: `-insert INDICES`.
  /// @param indices INDICES, as on the command line.
  [[nodiscard]] Pipeline insert(std::string_view indices) const {
    return with("insert", indices);
  }

  /// Choose the rendering intent of -profile: `-intent INTENT`.
  /// @param intent INTENT, as on the command line: Perceptual, Relative, Saturation, Absolute.
  [[nodiscard]] Pipeline intent(std::string_view intent) const {
    return with("intent", intent);
  }

  /// Write a progressive JPEG or an interlaced PNG: `-interlace SCHEME`.
  /// @param scheme SCHEME, as on the command line: None, Line, Plane, Partition, JPEG.
  [[nodiscard]] Pipeline interlace(std::string_view scheme) const {
    return with("interlace", scheme);
  }

  /// Write a baseline JPEG or a plain PNG: `+interlace`.
  [[nodiscard]] Pipeline reset_interlace() const {
    return with("reset_interlace");
  }

  /// Add space between lines: `-interline-spacing PIXELS`.
  /// @param value A number.
  [[nodiscard]] Pipeline interline_spacing(double value) const {
    return with("interline_spacing", value);
  }

  /// Add space between lines: `-interline-spacing PIXELS`.
  /// @param pixels PIXELS, as on the command line.
  [[nodiscard]] Pipeline interline_spacing(std::string_view pixels) const {
    return with("interline_spacing", pixels);
  }

  /// Go back to the default: `+interline-spacing`.
  [[nodiscard]] Pipeline reset_interline_spacing() const {
    return with("reset_interline_spacing");
  }

  /// Choose how -fx, -swirl, -clut and the like read between pixels: `-interpolate METHOD`.
  /// @param method METHOD, as on the command line: Average, Average4, Bilinear, Blend, Catrom,
  /// Bicubic, Integer, Nearest, NearestNeighbor, Spline.
  [[nodiscard]] Pipeline interpolate(std::string_view method) const {
    return with("interpolate", method);
  }

  /// Go back to Bilinear: `+interpolate`.
  [[nodiscard]] Pipeline reset_interpolate() const {
    return with("reset_interpolate");
  }

  /// Resize by -interpolate, without a filter: `-interpolative-resize SIZE`.
  /// @param size SIZE, as on the command line.
  [[nodiscard]] Pipeline interpolative_resize(std::string_view size) const {
    return with("interpolative_resize", size);
  }

  /// Set the space between words: `-interword-spacing PIXELS`.
  /// @param value A number.
  [[nodiscard]] Pipeline interword_spacing(double value) const {
    return with("interword_spacing", value);
  }

  /// Set the space between words: `-interword-spacing PIXELS`.
  /// @param pixels PIXELS, as on the command line.
  [[nodiscard]] Pipeline interword_spacing(std::string_view pixels) const {
    return with("interword_spacing", pixels);
  }

  /// Go back to the default: `+interword-spacing`.
  [[nodiscard]] Pipeline reset_interword_spacing() const {
    return with("reset_interword_spacing");
  }

  /// Join the dots and gaps in a page's letters: `-join-strokes`.
  [[nodiscard]] Pipeline join_strokes() const {
    return with("join_strokes");
  }

  /// Add space between letters: `-kerning PIXELS`.
  /// @param value A number.
  [[nodiscard]] Pipeline kerning(double value) const {
    return with("kerning", value);
  }

  /// Add space between letters: `-kerning PIXELS`.
  /// @param pixels PIXELS, as on the command line.
  [[nodiscard]] Pipeline kerning(std::string_view pixels) const {
    return with("kerning", pixels);
  }

  /// Go back to the default: `+kerning`.
  [[nodiscard]] Pipeline reset_kerning() const {
    return with("reset_kerning");
  }

  /// Label the pictures that are read later, for montage and %l: `-label TEXT`.
  /// @param text TEXT, as on the command line.
  [[nodiscard]] Pipeline label(std::string_view text) const {
    return with("label", text);
  }

  /// Give later pictures no label: `+label`.
  [[nodiscard]] Pipeline reset_label() const {
    return with("reset_label");
  }

  /// Threshold each sample at the mean of its window, plus an offset: `-lat WxH+OFFSET`.
  /// @param width Of the window, in pixels.
  /// @param height Of the window, in pixels.
  /// @param offset_percent Added to the mean; negative for dark text.
  [[nodiscard]] Pipeline lat(std::int64_t width, std::int64_t height, double offset_percent = 0) const {
    return with("lat", width, height, offset_percent);
  }
  void lat(std::floating_point auto, auto...) const = delete;

  /// Threshold each sample at the mean of its window, plus an offset: `-lat WxH+OFFSET`.
  /// @param text WxH+OFFSET, as on the command line.
  [[nodiscard]] Pipeline lat(std::string_view text) const {
    return with("lat", text);
  }

  /// Work on the pictures as frames or layers of one canvas: `-layers METHOD`.
  /// @param method METHOD, as on the command line: Coalesce, Dispose, CompareAny, CompareClear,
  /// CompareOverlay, Optimize, OptimizeFrame, OptimizePlus, OptimizeTransparency, RemoveDups,
  /// RemoveZero, Composite, Merge, Flatten, Mosaic, TrimBounds.
  [[nodiscard]] Pipeline layers(std::string_view method) const {
    return with("layers", method);
  }

  /// Stretch a range of values to black and white: `-level BLACK,WHITE,GAMMA`.
  /// @param black_percent The dark end of the range.
  /// @param white_percent The light end of the range.
  /// @param gamma Of the curve between them.
  [[nodiscard]] Pipeline level(double black_percent, double white_percent, double gamma = 1) const {
    return with("level", black_percent, white_percent, gamma);
  }

  /// Stretch a range of values to black and white: `-level BLACK,WHITE,GAMMA`.
  /// @param text BLACK,WHITE,GAMMA, as on the command line.
  [[nodiscard]] Pipeline level(std::string_view text) const {
    return with("level", text);
  }

  /// Squeeze black and white into a range of values: `+level BLACK,WHITE,GAMMA`.
  /// @param black_percent The dark end of the range.
  /// @param white_percent The light end of the range.
  /// @param gamma Of the curve between them.
  [[nodiscard]] Pipeline inverse_level(double black_percent, double white_percent, double gamma = 1) const {
    return with("inverse_level", black_percent, white_percent, gamma);
  }

  /// Squeeze black and white into a range of values: `+level BLACK,WHITE,GAMMA`.
  /// @param text BLACK,WHITE,GAMMA, as on the command line.
  [[nodiscard]] Pipeline inverse_level(std::string_view text) const {
    return with("inverse_level", text);
  }

  /// Stretch each channel so that two colours become black and white: `-level-colors BLACK,WHITE`.
  /// @param text BLACK,WHITE, as on the command line.
  [[nodiscard]] Pipeline level_colors(std::string_view text) const {
    return with("level_colors", text);
  }

  /// Map black and white to two colours: `+level-colors BLACK,WHITE`.
  /// @param text BLACK,WHITE, as on the command line.
  [[nodiscard]] Pipeline inverse_level_colors(std::string_view text) const {
    return with("inverse_level_colors", text);
  }

  /// Change a limit on what is read or computed: `-limit RESOURCE AMOUNT`.
  /// @param resource RESOURCE, as on the command line.
  /// @param amount AMOUNT, as on the command line.
  [[nodiscard]] Pipeline limit(std::string_view resource, std::string_view amount) const {
    return with("limit", resource, amount);
  }

  /// Stretch the values, so that some pixels become black and some white: `-linear-stretch
  /// DARKxLIGHT`.
  /// @param dark_percent Of the pixels, to become black.
  /// @param light_percent Of the pixels, to become white.
  [[nodiscard]] Pipeline linear_stretch(double dark_percent, double light_percent) const {
    return with("linear_stretch", dark_percent, light_percent);
  }

  /// Stretch the values, so that some pixels become black and some white: `-linear-stretch
  /// DARKxLIGHT`.
  /// @param text DARKxLIGHT, as on the command line.
  [[nodiscard]] Pipeline linear_stretch(std::string_view text) const {
    return with("linear_stretch", text);
  }

  /// Raise each pixel's contrast with its surroundings: `-local-contrast RADIUSxSTRENGTH`.
  /// @param radius In five-hundredths of the longer side.
  /// @param strength In percent.
  [[nodiscard]] Pipeline local_contrast(double radius = 10, double strength = 12.5) const {
    return with("local_contrast", radius, strength);
  }

  /// Raise each pixel's contrast with its surroundings: `-local-contrast RADIUSxSTRENGTH`.
  /// @param text RADIUSxSTRENGTH, as on the command line.
  [[nodiscard]] Pipeline local_contrast(std::string_view text) const {
    return with("local_contrast", text);
  }

  /// Accepted, with a warning that there is no log; see --explain: `-log TEXT`.
  /// @param text TEXT, as on the command line.
  [[nodiscard]] Pipeline log(std::string_view text) const {
    return with("log", text);
  }

  /// Set how often an animation plays; 0 is for ever: `-loop COUNT`.
  /// @param count 0 for ever.
  [[nodiscard]] Pipeline loop(std::int64_t count) const {
    return with("loop", count);
  }
  void loop(std::floating_point auto, auto...) const = delete;

  /// Set how often an animation plays; 0 is for ever: `-loop COUNT`.
  /// @param count COUNT, as on the command line.
  [[nodiscard]] Pipeline loop(std::string_view count) const {
    return with("loop", count);
  }

  /// Leave an animation its own loop count: `+loop`.
  [[nodiscard]] Pipeline reset_loop() const {
    return with("reset_loop");
  }

  /// Set the colour of pixels that agree in a comparison: `-lowlight-color COLOUR`.
  /// @param colour COLOUR, as on the command line.
  [[nodiscard]] Pipeline lowlight_color(std::string_view colour) const {
    return with("lowlight_color", colour);
  }

  /// The same as -alpha Set: `-matte`.
  [[nodiscard]] Pipeline matte() const {
    return with("matte");
  }

  /// The same as -alpha Off: `+matte`.
  [[nodiscard]] Pipeline remove_matte() const {
    return with("remove_matte");
  }

  /// Set the colour of frames: `-mattecolor COLOUR`.
  /// @param colour COLOUR, as on the command line.
  [[nodiscard]] Pipeline mattecolor(std::string_view colour) const {
    return with("mattecolor", colour);
  }

  /// The same as -statistic Median: `-median WxH`.
  /// @param width In pixels.
  /// @param height The width if left out.
  [[nodiscard]] Pipeline median(std::int64_t width, std::optional<std::int64_t> height = {}) const {
    return with("median", width, height);
  }
  void median(std::floating_point auto, auto...) const = delete;

  /// The same as -statistic Median: `-median WxH`.
  /// @param text WxH, as on the command line.
  [[nodiscard]] Pipeline median(std::string_view text) const {
    return with("median", text);
  }

  /// Choose what compare measures, RMSE by default: `-metric METRIC`.
  /// @param metric METRIC, as on the command line: AE, MAE, MSE, RMSE, PSNR, PAE.
  [[nodiscard]] Pipeline metric(std::string_view metric) const {
    return with("metric", metric);
  }

  /// Scale lightness and saturation, and turn the hue: `-modulate BRIGHTNESS,SATURATION,HUE`.
  /// @param brightness In percent.
  /// @param saturation In percent.
  /// @param hue 0 or 200 is half a turn.
  [[nodiscard]] Pipeline modulate(double brightness = 100, double saturation = 100, double hue = 100) const {
    return with("modulate", brightness, saturation, hue);
  }

  /// Scale lightness and saturation, and turn the hue: `-modulate BRIGHTNESS,SATURATION,HUE`.
  /// @param text BRIGHTNESS,SATURATION,HUE, as on the command line.
  [[nodiscard]] Pipeline modulate(std::string_view text) const {
    return with("modulate", text);
  }

  /// Have the command show a progress bar on stderr: `-monitor`.
  [[nodiscard]] Pipeline monitor() const {
    return with("monitor");
  }

  /// Undo -monitor: `+monitor`.
  [[nodiscard]] Pipeline reset_monitor() const {
    return with("reset_monitor");
  }

  /// Make the picture black and white: `-monochrome`.
  [[nodiscard]] Pipeline monochrome() const {
    return with("monochrome");
  }

  /// Arrange the pictures on contact sheets, as the verb montage does: `-montage GRID GEOMETRY`.
  /// @param grid GRID, as on the command line.
  /// @param geometry GEOMETRY, as on the command line.
  [[nodiscard]] Pipeline montage(std::string_view grid, std::string_view geometry) const {
    return with("montage", grid, geometry);
  }

  /// Put pictures between each two, which fade from one to the next: `-morph COUNT`.
  /// @param count Pictures between each two.
  [[nodiscard]] Pipeline morph(std::int64_t count) const {
    return with("morph", count);
  }
  void morph(std::floating_point auto, auto...) const = delete;

  /// Put pictures between each two, which fade from one to the next: `-morph COUNT`.
  /// @param count COUNT, as on the command line.
  [[nodiscard]] Pipeline morph(std::string_view count) const {
    return with("morph", count);
  }

  /// Erode, dilate, open, close or convolve with a kernel: `-morphology METHOD[:N] KERNEL`.
  /// @param method What to do: Erode, Dilate, Open, Close, Smooth, EdgeIn, EdgeOut, Edge, TopHat,
  /// BottomHat, Convolve, Correlate.
  /// @param kernel Such as Disk:3, or as for -convolve.
  /// @param iterations How often; -1 is until nothing changes.
  [[nodiscard]] Pipeline morphology(std::string_view method, std::string_view kernel, std::int64_t iterations = 1) const {
    return with("morphology", method, kernel, iterations);
  }

  /// As -flatten, on a canvas that reaches the far edges of every picture: `-mosaic`.
  [[nodiscard]] Pipeline mosaic() const {
    return with("mosaic");
  }

  /// Blur to one side, as motion does: `-motion-blur RADIUSxSIGMA+ANGLE`.
  /// @param sigma The strength, in pixels.
  /// @param angle In degrees, clockwise.
  /// @param radius How far the taps reach; 0 lets sigma decide.
  [[nodiscard]] Pipeline motion_blur(double sigma, double angle = 0, double radius = 0) const {
    return with("motion_blur", sigma, angle, radius);
  }

  /// Blur to one side, as motion does: `-motion-blur RADIUSxSIGMA+ANGLE`.
  /// @param text RADIUSxSIGMA+ANGLE, as on the command line.
  [[nodiscard]] Pipeline motion_blur(std::string_view text) const {
    return with("motion_blur", text);
  }

  /// Replace each sample by its opposite: `-negate`.
  [[nodiscard]] Pipeline negate() const {
    return with("negate");
  }

  /// Negate only the gray pixels: `+negate`.
  [[nodiscard]] Pipeline negate_grays() const {
    return with("negate_grays");
  }

  /// Reduce noise; the same as -statistic NonPeak: `-noise WxH`.
  /// @param width In pixels.
  /// @param height The width if left out.
  [[nodiscard]] Pipeline reduce_noise(std::int64_t width, std::optional<std::int64_t> height = {}) const {
    return with("reduce_noise", width, height);
  }
  void reduce_noise(std::floating_point auto, auto...) const = delete;

  /// Reduce noise; the same as -statistic NonPeak: `-noise WxH`.
  /// @param text WxH, as on the command line.
  [[nodiscard]] Pipeline reduce_noise(std::string_view text) const {
    return with("reduce_noise", text);
  }

  /// Add random noise to each sample: `+noise KIND`.
  /// @param kind KIND, as on the command line: Uniform, Gaussian, Multiplicative, Impulse,
  /// Laplacian, Poisson, Random.
  [[nodiscard]] Pipeline add_noise(std::string_view kind) const {
    return with("add_noise", kind);
  }

  /// Accepted; it changes no pixel: `-noop`.
  [[nodiscard]] Pipeline noop() const {
    return with("noop");
  }

  /// The same as -contrast-stretch 2%x1%: `-normalize`.
  [[nodiscard]] Pipeline normalize() const {
    return with("normalize");
  }

  /// Paint the pixels of a colour with -fill: `-opaque COLOUR`.
  /// @param colour COLOUR, as on the command line.
  [[nodiscard]] Pipeline opaque(std::string_view colour) const {
    return with("opaque", colour);
  }

  /// Paint the pixels of all other colours with -fill: `+opaque COLOUR`.
  /// @param colour COLOUR, as on the command line.
  [[nodiscard]] Pipeline opaque_except(std::string_view colour) const {
    return with("opaque_except", colour);
  }

  /// Dither each channel to a few levels with a repeating pattern: `-ordered-dither
  /// MAP[,LEVELS...]`.
  /// @param text MAP[,LEVELS...], as on the command line.
  [[nodiscard]] Pipeline ordered_dither(std::string_view text) const {
    return with("ordered_dither", text);
  }

  /// Set the EXIF orientation, without touching the pixels: `-orient ORIENTATION`.
  /// @param orientation ORIENTATION, as on the command line: Undefined, TopLeft, TopRight,
  /// BottomRight, BottomLeft, LeftTop, RightTop, RightBottom, LeftBottom.
  [[nodiscard]] Pipeline orient(std::string_view orientation) const {
    return with("orient", orientation);
  }

  /// Make a page bilevel by Tesseract's global threshold: `-otsu`.
  [[nodiscard]] Pipeline otsu() const {
    return with("otsu");
  }

  /// Set the page of the pictures in the list, and of those read later: `-page REGION`.
  /// @param width In pixels.
  /// @param height In pixels.
  /// @param x The offset across.
  /// @param y The offset down.
  [[nodiscard]] Pipeline page(std::int64_t width, std::int64_t height, std::int64_t x = 0, std::int64_t y = 0) const {
    return with("page", width, height, x, y);
  }
  void page(std::floating_point auto, auto...) const = delete;

  /// Set the page of the pictures in the list, and of those read later: `-page REGION`.
  /// @param region REGION, as on the command line.
  [[nodiscard]] Pipeline page(std::string_view region) const {
    return with("page", region);
  }

  /// Leave the page of files read later alone: `+page`.
  [[nodiscard]] Pipeline reset_page() const {
    return with("reset_page");
  }

  /// Give each pixel the commonest tone around it, as in an oil painting: `-paint RADIUS`.
  /// @param radius In pixels.
  [[nodiscard]] Pipeline paint(std::int64_t radius) const {
    return with("paint", radius);
  }
  void paint(std::floating_point auto, auto...) const = delete;

  /// Give each pixel the commonest tone around it, as in an oil painting: `-paint RADIUS`.
  /// @param radius RADIUS, as on the command line.
  [[nodiscard]] Pipeline paint(std::string_view radius) const {
    return with("paint", radius);
  }

  /// Describe files as ImageMagick does from their headers: `-ping`.
  [[nodiscard]] Pipeline ping() const {
    return with("ping");
  }

  /// Make identify decode each file, which finds any damage: `+ping`.
  [[nodiscard]] Pipeline no_ping() const {
    return with("no_ping");
  }

  /// Set the size of text, 12 by default; at a -density of 72, a point is a pixel: `-pointsize
  /// POINTS`.
  /// @param value A number.
  [[nodiscard]] Pipeline pointsize(double value) const {
    return with("pointsize", value);
  }

  /// Set the size of text, 12 by default; at a -density of 72, a point is a pixel: `-pointsize
  /// POINTS`.
  /// @param points POINTS, as on the command line.
  [[nodiscard]] Pipeline pointsize(std::string_view points) const {
    return with("pointsize", points);
  }

  /// Go back to the default: `+pointsize`.
  [[nodiscard]] Pipeline reset_pointsize() const {
    return with("reset_pointsize");
  }

  /// Add up the pictures, each raised to a power and weighted: `-poly TERMS`.
  /// @param terms TERMS, as on the command line.
  [[nodiscard]] Pipeline poly(std::string_view terms) const {
    return with("poly", terms);
  }

  /// Round each channel to a few evenly spaced levels: `-posterize LEVELS`.
  /// @param levels Of each channel.
  [[nodiscard]] Pipeline posterize(std::int64_t levels) const {
    return with("posterize", levels);
  }
  void posterize(std::floating_point auto, auto...) const = delete;

  /// Round each channel to a few evenly spaced levels: `-posterize LEVELS`.
  /// @param levels LEVELS, as on the command line.
  [[nodiscard]] Pipeline posterize(std::string_view levels) const {
    return with("posterize", levels);
  }

  /// Set the significant digits of file sizes and of compare, 6 by default: `-precision DIGITS`.
  /// @param digits 1 to 30.
  [[nodiscard]] Pipeline precision(std::int64_t digits) const {
    return with("precision", digits);
  }
  void precision(std::floating_point auto, auto...) const = delete;

  /// Set the significant digits of file sizes and of compare, 6 by default: `-precision DIGITS`.
  /// @param digits DIGITS, as on the command line.
  [[nodiscard]] Pipeline precision(std::string_view digits) const {
    return with("precision", digits);
  }

  /// Write text, with the escapes of -format for the first picture: `-print TEXT`.
  /// @param text TEXT, as on the command line.
  [[nodiscard]] Pipeline print(std::string_view text) const {
    return with("print", text);
  }

  /// Convert to an ICC profile and embed it, or attach another profile: `-profile FILE`.
  /// @param file FILE, as on the command line.
  [[nodiscard]] Pipeline profile(std::string_view file) const {
    return with("profile", file);
  }

  /// Drop profiles by name: `+profile NAMES`.
  /// @param names NAMES, as on the command line.
  [[nodiscard]] Pipeline remove_profiles(std::string_view names) const {
    return with("remove_profiles", names);
  }

  /// Set the quality of a JPEG or WebP, or the compression of a PNG: `-quality N`.
  /// @param quality 1 to 100, or 0 for the default.
  [[nodiscard]] Pipeline quality(std::int64_t quality) const {
    return with("quality", quality);
  }
  void quality(std::floating_point auto, auto...) const = delete;

  /// Set the quality of a JPEG or WebP, or the compression of a PNG: `-quality N`.
  /// @param number N, as on the command line.
  [[nodiscard]] Pipeline quality(std::string_view number) const {
    return with("quality", number);
  }

  /// Go back to the default quality: `+quality`.
  [[nodiscard]] Pipeline reset_quality() const {
    return with("reset_quality");
  }

  /// With Gray, make -colors choose grays: `-quantize SPACE`.
  /// @param space SPACE, as on the command line.
  [[nodiscard]] Pipeline quantize(std::string_view space) const {
    return with("quantize", space);
  }

  /// Give no warnings: `-quiet`.
  [[nodiscard]] Pipeline quiet() const {
    return with("quiet");
  }

  /// The old name of -rotational-blur: `-radial-blur ANGLE`.
  /// @param angle The length of the arc, in degrees.
  [[nodiscard]] Pipeline radial_blur(double angle) const {
    return with("radial_blur", angle);
  }

  /// The old name of -rotational-blur: `-radial-blur ANGLE`.
  /// @param angle ANGLE, as on the command line.
  [[nodiscard]] Pipeline radial_blur(std::string_view angle) const {
    return with("radial_blur", angle);
  }

  /// Light the edges, so that the picture looks like a button: `-raise WxH`.
  /// @param width In pixels.
  /// @param height The width if left out.
  [[nodiscard]] Pipeline raise_edges(std::int64_t width, std::optional<std::int64_t> height = {}) const {
    return with("raise_edges", width, height);
  }
  void raise_edges(std::floating_point auto, auto...) const = delete;

  /// Light the edges, so that the picture looks like a button: `-raise WxH`.
  /// @param text WxH, as on the command line.
  [[nodiscard]] Pipeline raise_edges(std::string_view text) const {
    return with("raise_edges", text);
  }

  /// Light the edges, so that the picture looks sunken: `+raise WxH`.
  /// @param width In pixels.
  /// @param height The width if left out.
  [[nodiscard]] Pipeline sink_edges(std::int64_t width, std::optional<std::int64_t> height = {}) const {
    return with("sink_edges", width, height);
  }
  void sink_edges(std::floating_point auto, auto...) const = delete;

  /// Light the edges, so that the picture looks sunken: `+raise WxH`.
  /// @param text WxH, as on the command line.
  [[nodiscard]] Pipeline sink_edges(std::string_view text) const {
    return with("sink_edges", text);
  }

  /// Threshold each sample at a random level: `-random-threshold LOWxHIGH`.
  /// @param text LOWxHIGH, as on the command line.
  [[nodiscard]] Pipeline random_threshold(std::string_view text) const {
    return with("random_threshold", text);
  }

  /// Make a range of lumas white, and the rest black: `-range-threshold LEVELS`.
  /// @param levels LEVELS, as on the command line.
  [[nodiscard]] Pipeline range_threshold(std::string_view levels) const {
    return with("range_threshold", levels);
  }

  /// Read a file, even if its name looks like an option: `-read FILE`.
  /// @param file FILE, as on the command line.
  [[nodiscard]] Pipeline read_file(std::string_view file) const {
    return with("read_file", file);
  }

  /// The same as -color-matrix: `-recolor MATRIX`.
  /// @param matrix MATRIX, as on the command line.
  [[nodiscard]] Pipeline recolor(std::string_view matrix) const {
    return with("recolor", matrix);
  }

  /// Make any warning an error: `-regard-warnings`.
  [[nodiscard]] Pipeline regard_warnings() const {
    return with("regard_warnings");
  }

  /// Let later operators change only a rectangle of the pictures: `-region REGION`.
  /// @param width In pixels.
  /// @param height In pixels.
  /// @param x The offset across.
  /// @param y The offset down.
  [[nodiscard]] Pipeline region(std::int64_t width, std::int64_t height, std::int64_t x = 0, std::int64_t y = 0) const {
    return with("region", width, height, x, y);
  }
  void region(std::floating_point auto, auto...) const = delete;

  /// Let later operators change only a rectangle of the pictures: `-region REGION`.
  /// @param region REGION, as on the command line.
  [[nodiscard]] Pipeline region(std::string_view region) const {
    return with("region", region);
  }

  /// Let them change the whole pictures again: `+region`.
  [[nodiscard]] Pipeline reset_region() const {
    return with("reset_region");
  }

  /// Give each pixel the nearest colour of another picture: `-remap FILE`.
  /// @param file FILE, as on the command line.
  [[nodiscard]] Pipeline remap(std::string_view file) const {
    return with("remap", file);
  }

  /// Give all pictures one palette of at most 256 colours: `+remap`.
  [[nodiscard]] Pipeline share_palette() const {
    return with("share_palette");
  }

  /// Replace a page's black borders, or the scanner's bed, by paper: `-remove-borders`.
  [[nodiscard]] Pipeline remove_borders() const {
    return with("remove_borders");
  }

  /// Remove a bilevel page's ruled lines, and keep the letters that touch them: `-remove-lines`.
  [[nodiscard]] Pipeline remove_lines() const {
    return with("remove_lines");
  }

  /// Remove a bilevel page's pieces of ink of at most AREA pixels: `-remove-specks AREA`.
  /// @param area Of the largest speck, in pixels.
  [[nodiscard]] Pipeline remove_specks(std::int64_t area) const {
    return with("remove_specks", area);
  }
  void remove_specks(std::floating_point auto, auto...) const = delete;

  /// Remove a bilevel page's pieces of ink of at most AREA pixels: `-remove-specks AREA`.
  /// @param area AREA, as on the command line.
  [[nodiscard]] Pipeline remove_specks(std::string_view area) const {
    return with("remove_specks", area);
  }

  /// Set the canvas that the picture lies on, or its place there: `-repage REGION`.
  /// @param width In pixels.
  /// @param height In pixels.
  /// @param x The offset across.
  /// @param y The offset down.
  [[nodiscard]] Pipeline repage(std::int64_t width, std::int64_t height, std::int64_t x = 0, std::int64_t y = 0) const {
    return with("repage", width, height, x, y);
  }
  void repage(std::floating_point auto, auto...) const = delete;

  /// Set the canvas that the picture lies on, or its place there: `-repage REGION`.
  /// @param region REGION, as on the command line.
  [[nodiscard]] Pipeline repage(std::string_view region) const {
    return with("repage", region);
  }

  /// Forget the canvas that a crop left the picture on: `+repage`.
  [[nodiscard]] Pipeline forget_page() const {
    return with("forget_page");
  }

  /// Resize to a resolution, keeping the printed size: `-resample XxY`.
  /// @param x Pixels for each unit, across.
  /// @param y The same down; x if left out.
  [[nodiscard]] Pipeline resample(double x, std::optional<double> y = {}) const {
    return with("resample", x, y);
  }

  /// Resize to a resolution, keeping the printed size: `-resample XxY`.
  /// @param text XxY, as on the command line.
  [[nodiscard]] Pipeline resample(std::string_view text) const {
    return with("resample", text);
  }

  /// Change the size with a filter: `-resize SIZE`.
  /// @param width In pixels; follows the height if left out.
  /// @param height In pixels; follows the width if left out.
  /// @param fit How the picture meets that size: inside, cover, exact, shrink, enlarge.
  [[nodiscard]] Pipeline resize(std::optional<std::int64_t> width = {}, std::optional<std::int64_t> height = {}, std::string_view fit = "inside") const {
    return with("resize", width, height, fit);
  }
  void resize(std::floating_point auto, auto...) const = delete;

  /// Change the size with a filter: `-resize SIZE`.
  /// @param size SIZE, as on the command line.
  [[nodiscard]] Pipeline resize(std::string_view size) const {
    return with("resize", size);
  }

  /// Let settings made inside parentheses end with them: `-respect-parentheses`.
  [[nodiscard]] Pipeline respect_parentheses() const {
    return with("respect_parentheses");
  }

  /// The same as -respect-parentheses: `-respect-parenthesis`.
  [[nodiscard]] Pipeline respect_parenthesis() const {
    return with("respect_parenthesis");
  }

  /// Reverse the list: `-reverse`.
  [[nodiscard]] Pipeline reverse() const {
    return with("reverse");
  }

  /// Shift the picture, and bring what leaves one side in at the other: `-roll OFFSET`.
  /// @param x To the right, in pixels.
  /// @param y Down, in pixels.
  [[nodiscard]] Pipeline roll(std::int64_t x, std::int64_t y) const {
    return with("roll", x, y);
  }
  void roll(std::floating_point auto, auto...) const = delete;

  /// Shift the picture, and bring what leaves one side in at the other: `-roll OFFSET`.
  /// @param offset OFFSET, as on the command line.
  [[nodiscard]] Pipeline roll(std::string_view offset) const {
    return with("roll", offset);
  }

  /// Turn clockwise: `-rotate DEGREES`.
  /// @param degrees Clockwise.
  [[nodiscard]] Pipeline rotate(double degrees) const {
    return with("rotate", degrees);
  }

  /// Turn clockwise: `-rotate DEGREES`.
  /// @param degrees DEGREES, as on the command line.
  [[nodiscard]] Pipeline rotate(std::string_view degrees) const {
    return with("rotate", degrees);
  }

  /// Blur along circles about the centre: `-rotational-blur ANGLE`.
  /// @param angle The length of the arc, in degrees.
  [[nodiscard]] Pipeline rotational_blur(double angle) const {
    return with("rotational_blur", angle);
  }

  /// Blur along circles about the centre: `-rotational-blur ANGLE`.
  /// @param angle ANGLE, as on the command line.
  [[nodiscard]] Pipeline rotational_blur(std::string_view angle) const {
    return with("rotational_blur", angle);
  }

  /// Change the size by copying the nearest pixel: `-sample SIZE`.
  /// @param width In pixels; follows the height if left out.
  /// @param height In pixels; follows the width if left out.
  /// @param fit How the picture meets that size: inside, cover, exact, shrink, enlarge.
  [[nodiscard]] Pipeline sample(std::optional<std::int64_t> width = {}, std::optional<std::int64_t> height = {}, std::string_view fit = "inside") const {
    return with("sample", width, height, fit);
  }
  void sample(std::floating_point auto, auto...) const = delete;

  /// Change the size by copying the nearest pixel: `-sample SIZE`.
  /// @param size SIZE, as on the command line.
  [[nodiscard]] Pipeline sample(std::string_view size) const {
    return with("sample", size);
  }

  /// Choose a JPEG's chroma subsampling: `-sampling-factor FACTOR`.
  /// @param factor FACTOR, as on the command line.
  [[nodiscard]] Pipeline sampling_factor(std::string_view factor) const {
    return with("sampling_factor", factor);
  }

  /// Go back to the default subsampling: `+sampling-factor`.
  [[nodiscard]] Pipeline reset_sampling_factor() const {
    return with("reset_sampling_factor");
  }

  /// Make a page bilevel by Leptonica's local threshold: `-sauvola WINDOWxFACTOR`.
  /// @param window Its side in pixels, an odd number.
  /// @param factor How much darker than its paper ink must be.
  [[nodiscard]] Pipeline sauvola(std::int64_t window, double factor = 0.34) const {
    return with("sauvola", window, factor);
  }
  void sauvola(std::floating_point auto, auto...) const = delete;

  /// Make a page bilevel by Leptonica's local threshold: `-sauvola WINDOWxFACTOR`.
  /// @param text WINDOWxFACTOR, as on the command line.
  [[nodiscard]] Pipeline sauvola(std::string_view text) const {
    return with("sauvola", text);
  }

  /// Change the size by averaging areas: `-scale SIZE`.
  /// @param width In pixels; follows the height if left out.
  /// @param height In pixels; follows the width if left out.
  /// @param fit How the picture meets that size: inside, cover, exact, shrink, enlarge.
  [[nodiscard]] Pipeline scale(std::optional<std::int64_t> width = {}, std::optional<std::int64_t> height = {}, std::string_view fit = "inside") const {
    return with("scale", width, height, fit);
  }
  void scale(std::floating_point auto, auto...) const = delete;

  /// Change the size by averaging areas: `-scale SIZE`.
  /// @param size SIZE, as on the command line.
  [[nodiscard]] Pipeline scale(std::string_view size) const {
    return with("scale", size);
  }

  /// Number the output files from N: `-scene N`.
  /// @param number Of the first file.
  [[nodiscard]] Pipeline scene(std::int64_t number) const {
    return with("scene", number);
  }
  void scene(std::floating_point auto, auto...) const = delete;

  /// Number the output files from N: `-scene N`.
  /// @param number N, as on the command line.
  [[nodiscard]] Pipeline scene(std::string_view number) const {
    return with("scene", number);
  }

  /// Make the noise repeatable: `-seed N`.
  /// @param seed Any number.
  [[nodiscard]] Pipeline seed(std::int64_t seed) const {
    return with("seed", seed);
  }
  void seed(std::floating_point auto, auto...) const = delete;

  /// Make the noise repeatable: `-seed N`.
  /// @param number N, as on the command line.
  [[nodiscard]] Pipeline seed(std::string_view number) const {
    return with("seed", number);
  }

  /// Draw new noise each time: `+seed`.
  [[nodiscard]] Pipeline reset_seed() const {
    return with("reset_seed");
  }

  /// Blur among the neighbours whose luma is within a threshold: `-selective-blur
  /// RADIUSxSIGMA+THRESHOLD`.
  /// @param sigma In pixels.
  /// @param percent The threshold, as a share of white.
  /// @param radius How far the taps reach; 0 lets sigma decide.
  [[nodiscard]] Pipeline selective_blur(double sigma, double percent, double radius = 0) const {
    return with("selective_blur", sigma, percent, radius);
  }

  /// Blur among the neighbours whose luma is within a threshold: `-selective-blur
  /// RADIUSxSIGMA+THRESHOLD`.
  /// @param text RADIUSxSIGMA+THRESHOLD, as on the command line.
  [[nodiscard]] Pipeline selective_blur(std::string_view text) const {
    return with("selective_blur", text);
  }

  /// Make a gray picture of each channel: `-separate`.
  [[nodiscard]] Pipeline separate() const {
    return with("separate");
  }

  /// Tone the picture like an old photograph: `-sepia-tone THRESHOLD`.
  /// @param percent 80 is usual.
  [[nodiscard]] Pipeline sepia_tone(double percent = 80) const {
    return with("sepia_tone", percent);
  }

  /// Tone the picture like an old photograph: `-sepia-tone THRESHOLD`.
  /// @param threshold THRESHOLD, as on the command line.
  [[nodiscard]] Pipeline sepia_tone(std::string_view threshold) const {
    return with("sepia_tone", threshold);
  }

  /// Give the pictures a property: `-set KEY VALUE`.
  /// @param key KEY, as on the command line.
  /// @param value VALUE, as on the command line.
  [[nodiscard]] Pipeline set(std::string_view key, std::string_view value) const {
    return with("set", key, value);
  }

  /// Take a property away: `+set KEY`.
  /// @param key KEY, as on the command line.
  [[nodiscard]] Pipeline unset(std::string_view key) const {
    return with("unset", key);
  }

  /// Light the picture as a relief, and keep only the light: `-shade AZIMUTHxELEVATION`.
  /// @param azimuth In degrees.
  /// @param elevation In degrees.
  [[nodiscard]] Pipeline shade(double azimuth, double elevation) const {
    return with("shade", azimuth, elevation);
  }

  /// Light the picture as a relief, and keep only the light: `-shade AZIMUTHxELEVATION`.
  /// @param text AZIMUTHxELEVATION, as on the command line.
  [[nodiscard]] Pipeline shade(std::string_view text) const {
    return with("shade", text);
  }

  /// Light the picture as a relief, and keep its colours: `+shade AZIMUTHxELEVATION`.
  /// @param azimuth In degrees.
  /// @param elevation In degrees.
  [[nodiscard]] Pipeline shade_in_colour(double azimuth, double elevation) const {
    return with("shade_in_colour", azimuth, elevation);
  }

  /// Light the picture as a relief, and keep its colours: `+shade AZIMUTHxELEVATION`.
  /// @param text AZIMUTHxELEVATION, as on the command line.
  [[nodiscard]] Pipeline shade_in_colour(std::string_view text) const {
    return with("shade_in_colour", text);
  }

  /// Replace the picture by its shadow, in the colour of -background: `-shadow OPACITYxSIGMA+X+Y`.
  /// @param opacity_percent Of the shadow.
  /// @param sigma Its softness, in pixels.
  /// @param x To the right, in pixels.
  /// @param y Down, in pixels.
  [[nodiscard]] Pipeline shadow(double opacity_percent, double sigma, std::int64_t x = 4, std::int64_t y = 4) const {
    return with("shadow", opacity_percent, sigma, x, y);
  }

  /// Replace the picture by its shadow, in the colour of -background: `-shadow OPACITYxSIGMA+X+Y`.
  /// @param text OPACITYxSIGMA+X+Y, as on the command line.
  [[nodiscard]] Pipeline shadow(std::string_view text) const {
    return with("shadow", text);
  }

  /// Sharpen by subtracting a Gaussian: `-sharpen RADIUSxSIGMA`.
  /// @param sigma The strength, in pixels.
  /// @param radius How far the taps reach; 0 lets sigma decide.
  [[nodiscard]] Pipeline sharpen(double sigma, double radius = 0) const {
    return with("sharpen", sigma, radius);
  }

  /// Sharpen by subtracting a Gaussian: `-sharpen RADIUSxSIGMA`.
  /// @param text RADIUSxSIGMA, as on the command line.
  [[nodiscard]] Pipeline sharpen(std::string_view text) const {
    return with("sharpen", text);
  }

  /// Cut columns and rows off every side: `-shave WxH`.
  /// @param width In pixels.
  /// @param height The width if left out.
  [[nodiscard]] Pipeline shave(std::int64_t width, std::optional<std::int64_t> height = {}) const {
    return with("shave", width, height);
  }
  void shave(std::floating_point auto, auto...) const = delete;

  /// Cut columns and rows off every side: `-shave WxH`.
  /// @param text WxH, as on the command line.
  [[nodiscard]] Pipeline shave(std::string_view text) const {
    return with("shave", text);
  }

  /// Slant the picture by angles in degrees, first across and then down: `-shear XxY`.
  /// @param across In degrees.
  /// @param down In degrees.
  [[nodiscard]] Pipeline shear(double across, double down = 0) const {
    return with("shear", across, down);
  }

  /// Slant the picture by angles in degrees, first across and then down: `-shear XxY`.
  /// @param text XxY, as on the command line.
  [[nodiscard]] Pipeline shear(std::string_view text) const {
    return with("shear", text);
  }

  /// Raise the contrast along an S curve: `-sigmoidal-contrast STRENGTHxMIDPOINT`.
  /// @param strength 3 is mild, and 20 a lot.
  /// @param midpoint_percent The level where the curve is steepest.
  [[nodiscard]] Pipeline sigmoidal_contrast(double strength, double midpoint_percent = 50) const {
    return with("sigmoidal_contrast", strength, midpoint_percent);
  }

  /// Raise the contrast along an S curve: `-sigmoidal-contrast STRENGTHxMIDPOINT`.
  /// @param text STRENGTHxMIDPOINT, as on the command line.
  [[nodiscard]] Pipeline sigmoidal_contrast(std::string_view text) const {
    return with("sigmoidal_contrast", text);
  }

  /// Lower the contrast along an S curve: `+sigmoidal-contrast STRENGTHxMIDPOINT`.
  /// @param strength 3 is mild, and 20 a lot.
  /// @param midpoint_percent The level where the curve is steepest.
  [[nodiscard]] Pipeline inverse_sigmoidal_contrast(double strength, double midpoint_percent = 50) const {
    return with("inverse_sigmoidal_contrast", strength, midpoint_percent);
  }

  /// Lower the contrast along an S curve: `+sigmoidal-contrast STRENGTHxMIDPOINT`.
  /// @param text STRENGTHxMIDPOINT, as on the command line.
  [[nodiscard]] Pipeline inverse_sigmoidal_contrast(std::string_view text) const {
    return with("inverse_sigmoidal_contrast", text);
  }

  /// Set the size of the pictures that xc:, gradient:, label: and the like make: `-size WxH`.
  /// @param width In pixels.
  /// @param height In pixels.
  [[nodiscard]] Pipeline canvas_size(std::int64_t width, std::int64_t height) const {
    return with("canvas_size", width, height);
  }
  void canvas_size(std::floating_point auto, auto...) const = delete;

  /// Set the size of the pictures that xc:, gradient:, label: and the like make: `-size WxH`.
  /// @param text WxH, as on the command line.
  [[nodiscard]] Pipeline canvas_size(std::string_view text) const {
    return with("canvas_size", text);
  }

  /// Make canvases of one pixel again: `+size`.
  [[nodiscard]] Pipeline reset_size() const {
    return with("reset_size");
  }

  /// Stack the pictures, with SPACING rows between what shows of them: `-smush SPACING`.
  /// @param spacing In pixels.
  [[nodiscard]] Pipeline smush(std::int64_t spacing) const {
    return with("smush", spacing);
  }
  void smush(std::floating_point auto, auto...) const = delete;

  /// Stack the pictures, with SPACING rows between what shows of them: `-smush SPACING`.
  /// @param spacing SPACING, as on the command line.
  [[nodiscard]] Pipeline smush(std::string_view spacing) const {
    return with("smush", spacing);
  }

  /// The same as -smush, from left to right: `+smush SPACING`.
  /// @param spacing In pixels.
  [[nodiscard]] Pipeline smush_across(std::int64_t spacing) const {
    return with("smush_across", spacing);
  }
  void smush_across(std::floating_point auto, auto...) const = delete;

  /// The same as -smush, from left to right: `+smush SPACING`.
  /// @param spacing SPACING, as on the command line.
  [[nodiscard]] Pipeline smush_across(std::string_view spacing) const {
    return with("smush_across", spacing);
  }

  /// Negate the samples above a threshold: `-solarize THRESHOLD`.
  /// @param percent The level, as a share of white.
  [[nodiscard]] Pipeline solarize(double percent) const {
    return with("solarize", percent);
  }

  /// Negate the samples above a threshold: `-solarize THRESHOLD`.
  /// @param threshold THRESHOLD, as on the command line.
  [[nodiscard]] Pipeline solarize(std::string_view threshold) const {
    return with("solarize", threshold);
  }

  /// Fill the picture with the colours between some points: `-sparse-color METHOD POINTS`.
  /// @param method METHOD, as on the command line: Barycentric, Bilinear, Shepards, Inverse,
  /// Voronoi, Manhattan.
  /// @param points POINTS, as on the command line.
  [[nodiscard]] Pipeline sparse_color(std::string_view method, std::string_view points) const {
    return with("sparse_color", method, points);
  }

  /// Insert columns and rows of -background: `-splice REGION`.
  /// @param width In pixels.
  /// @param height In pixels.
  /// @param x The offset across.
  /// @param y The offset down.
  [[nodiscard]] Pipeline splice(std::int64_t width, std::int64_t height, std::int64_t x = 0, std::int64_t y = 0) const {
    return with("splice", width, height, x, y);
  }
  void splice(std::floating_point auto, auto...) const = delete;

  /// Insert columns and rows of -background: `-splice REGION`.
  /// @param region REGION, as on the command line.
  [[nodiscard]] Pipeline splice(std::string_view region) const {
    return with("splice", region);
  }

  /// Replace each two-page spread by its left and its right page: `-split-spreads`.
  [[nodiscard]] Pipeline split_spreads() const {
    return with("split_spreads");
  }

  /// Take each pixel from a random place nearby: `-spread RADIUS`.
  /// @param radius In pixels.
  [[nodiscard]] Pipeline spread(double radius) const {
    return with("spread", radius);
  }

  /// Take each pixel from a random place nearby: `-spread RADIUS`.
  /// @param radius RADIUS, as on the command line.
  [[nodiscard]] Pipeline spread(std::string_view radius) const {
    return with("spread", radius);
  }

  /// Replace each sample by a statistic of its window: `-statistic TYPE WxH`.
  /// @param type The statistic: Median, Minimum, Maximum, Mean, Gradient, NonPeak, RootMeanSquare,
  /// StandardDeviation.
  /// @param width In pixels.
  /// @param height The width if left out.
  [[nodiscard]] Pipeline statistic(std::string_view type, std::int64_t width, std::optional<std::int64_t> height = {}) const {
    return with("statistic", type, width, height);
  }

  /// Replace each sample by a statistic of its window: `-statistic TYPE WxH`.
  /// @param type TYPE, as on the command line: Median, Minimum, Maximum, Mean, Gradient, NonPeak,
  /// RootMeanSquare, StandardDeviation.
  /// @param text WxH, as on the command line.
  [[nodiscard]] Pipeline statistic(std::string_view type, std::string_view text) const {
    return with("statistic", type, text);
  }

  /// Straighten a page's curved, converging or slanting lines of text: `-straighten-lines`.
  [[nodiscard]] Pipeline straighten_lines() const {
    return with("straighten_lines");
  }

  /// Straighten each half of a two-page spread: `-straighten-spread`.
  [[nodiscard]] Pipeline straighten_spread() const {
    return with("straighten_spread");
  }

  /// Choose the family's width, such as Condensed: `-stretch STRETCH`.
  /// @param stretch STRETCH, as on the command line.
  [[nodiscard]] Pipeline stretch(std::string_view stretch) const {
    return with("stretch", stretch);
  }

  /// Go back to the default: `+stretch`.
  [[nodiscard]] Pipeline reset_stretch() const {
    return with("reset_stretch");
  }

  /// Drop all profiles, texts and colour tags: `-strip`.
  [[nodiscard]] Pipeline strip() const {
    return with("strip");
  }

  /// Set the colour of the outlines of text and shapes, none by default: `-stroke COLOUR`.
  /// @param colour COLOUR, as on the command line.
  [[nodiscard]] Pipeline stroke(std::string_view colour) const {
    return with("stroke", colour);
  }

  /// Go back to the default: `+stroke`.
  [[nodiscard]] Pipeline reset_stroke() const {
    return with("reset_stroke");
  }

  /// Set the width of outlines, 1 by default: `-strokewidth WIDTH`.
  /// @param value A number.
  [[nodiscard]] Pipeline strokewidth(double value) const {
    return with("strokewidth", value);
  }

  /// Set the width of outlines, 1 by default: `-strokewidth WIDTH`.
  /// @param width WIDTH, as on the command line.
  [[nodiscard]] Pipeline strokewidth(std::string_view width) const {
    return with("strokewidth", width);
  }

  /// Go back to the default: `+strokewidth`.
  [[nodiscard]] Pipeline reset_strokewidth() const {
    return with("reset_strokewidth");
  }

  /// Choose the family's style: Normal, Italic or Oblique: `-style STYLE`.
  /// @param style STYLE, as on the command line.
  [[nodiscard]] Pipeline style(std::string_view style) const {
    return with("style", style);
  }

  /// Go back to the default: `+style`.
  [[nodiscard]] Pipeline reset_style() const {
    return with("reset_style");
  }

  /// Exchange two pictures: `-swap INDICES`.
  /// @param first An index, from 0.
  /// @param second Another; a negative one counts from the end.
  [[nodiscard]] Pipeline swap_pictures(std::int64_t first, std::int64_t second) const {
    return with("swap_pictures", first, second);
  }
  void swap_pictures(std::floating_point auto, auto...) const = delete;

  /// Exchange two pictures: `-swap INDICES`.
  /// @param indices INDICES, as on the command line.
  [[nodiscard]] Pipeline swap_pictures(std::string_view indices) const {
    return with("swap_pictures", indices);
  }

  /// The same as -swap -2,-1: `+swap`.
  [[nodiscard]] Pipeline swap_last() const {
    return with("swap_last");
  }

  /// Twist the picture about its centre: `-swirl DEGREES`.
  /// @param degrees How far the centre turns.
  [[nodiscard]] Pipeline swirl(double degrees) const {
    return with("swirl", degrees);
  }

  /// Twist the picture about its centre: `-swirl DEGREES`.
  /// @param degrees DEGREES, as on the command line.
  [[nodiscard]] Pipeline swirl(std::string_view degrees) const {
    return with("swirl", degrees);
  }

  /// Wait until each output is on the disk: `-synchronize`.
  [[nodiscard]] Pipeline synchronize() const {
    return with("synchronize");
  }

  /// Leave it to the system when outputs reach the disk: `+synchronize`.
  [[nodiscard]] Pipeline reset_synchronize() const {
    return with("reset_synchronize");
  }

  /// Accepted; it changes no pixel: `-taint`.
  [[nodiscard]] Pipeline taint() const {
    return with("taint");
  }

  /// Make pixels above a luma white, and the others black: `-threshold VALUE`.
  /// @param percent The level, as a share of white.
  [[nodiscard]] Pipeline threshold(double percent) const {
    return with("threshold", percent);
  }

  /// Make pixels above a luma white, and the others black: `-threshold VALUE`.
  /// @param value VALUE, as on the command line.
  [[nodiscard]] Pipeline threshold(std::string_view value) const {
    return with("threshold", value);
  }

  /// Shrink quickly, and drop metadata: `-thumbnail SIZE`.
  /// @param width In pixels; follows the height if left out.
  /// @param height In pixels; follows the width if left out.
  /// @param fit How the picture meets that size: inside, cover, exact, shrink, enlarge.
  [[nodiscard]] Pipeline thumbnail(std::optional<std::int64_t> width = {}, std::optional<std::int64_t> height = {}, std::string_view fit = "inside") const {
    return with("thumbnail", width, height, fit);
  }
  void thumbnail(std::floating_point auto, auto...) const = delete;

  /// Shrink quickly, and drop metadata: `-thumbnail SIZE`.
  /// @param size SIZE, as on the command line.
  [[nodiscard]] Pipeline thumbnail(std::string_view size) const {
    return with("thumbnail", size);
  }

  /// Fill text and shapes with a repeated picture: `-tile FILE`.
  /// @param file FILE, as on the command line.
  [[nodiscard]] Pipeline tile(std::string_view file) const {
    return with("tile", file);
  }

  /// Fill with the colour again: `+tile`.
  [[nodiscard]] Pipeline reset_tile() const {
    return with("reset_tile");
  }

  /// Set the pixel of a tile that comes first: `-tile-offset +X+Y`.
  /// @param text +X+Y, as on the command line.
  [[nodiscard]] Pipeline tile_offset(std::string_view text) const {
    return with("tile_offset", text);
  }

  /// Go back to the default: `+tile-offset`.
  [[nodiscard]] Pipeline reset_tile_offset() const {
    return with("reset_tile_offset");
  }

  /// Shift the midtones toward the -fill colour: `-tint PERCENT`.
  /// @param percent How much of the fill colour to take.
  [[nodiscard]] Pipeline tint(double percent) const {
    return with("tint", percent);
  }

  /// Shift the midtones toward the -fill colour: `-tint PERCENT`.
  /// @param percent PERCENT, as on the command line.
  [[nodiscard]] Pipeline tint(std::string_view percent) const {
    return with("tint", percent);
  }

  /// Make the pixels of a colour transparent: `-transparent COLOUR`.
  /// @param colour COLOUR, as on the command line.
  [[nodiscard]] Pipeline transparent(std::string_view colour) const {
    return with("transparent", colour);
  }

  /// Make the pixels of all other colours transparent: `+transparent COLOUR`.
  /// @param colour COLOUR, as on the command line.
  [[nodiscard]] Pipeline transparent_except(std::string_view colour) const {
    return with("transparent_except", colour);
  }

  /// Accepted; it changes no pixel: `-transparent-color COLOUR`.
  /// @param colour COLOUR, as on the command line.
  [[nodiscard]] Pipeline transparent_color(std::string_view colour) const {
    return with("transparent_color", colour);
  }

  /// Mirror about the diagonal from the top left: `-transpose`.
  [[nodiscard]] Pipeline transpose() const {
    return with("transpose");
  }

  /// Mirror about the diagonal from the top right: `-transverse`.
  [[nodiscard]] Pipeline transverse() const {
    return with("transverse");
  }

  /// Accepted; it changes no pixel: `-treedepth DEPTH`.
  /// @param depth DEPTH, as on the command line.
  [[nodiscard]] Pipeline treedepth(std::string_view depth) const {
    return with("treedepth", depth);
  }

  /// Cut off the edges that have the colour of the corners: `-trim`.
  [[nodiscard]] Pipeline trim() const {
    return with("trim");
  }

  /// Turn a page by quarters, so that its text is upright: `-turn-upright`.
  [[nodiscard]] Pipeline turn_upright() const {
    return with("turn_upright");
  }

  /// Convert to a kind of picture, and write pictures as that kind: `-type TYPE`.
  /// @param type TYPE, as on the command line: Bilevel, Grayscale, GrayscaleAlpha, GrayscaleMatte,
  /// TrueColor, TrueColorAlpha, TrueColorMatte, Palette, PaletteAlpha, PaletteMatte,
  /// ColorSeparation, Optimize, Undefined.
  [[nodiscard]] Pipeline type(std::string_view type) const {
    return with("type", type);
  }

  /// Write each picture as the kind that it is: `+type`.
  [[nodiscard]] Pipeline reset_type() const {
    return with("reset_type");
  }

  /// Set the colour of the box behind text, none by default: `-undercolor COLOUR`.
  /// @param colour COLOUR, as on the command line.
  [[nodiscard]] Pipeline undercolor(std::string_view colour) const {
    return with("undercolor", colour);
  }

  /// Go back to the default: `+undercolor`.
  [[nodiscard]] Pipeline reset_undercolor() const {
    return with("reset_undercolor");
  }

  /// Replace the picture by a row with one pixel of each of its colours: `-unique-colors`.
  [[nodiscard]] Pipeline unique_colors() const {
    return with("unique_colors");
  }

  /// Set the unit of the resolution: `-units UNIT`.
  /// @param unit UNIT, as on the command line: PixelsPerInch, PixelsPerCentimeter, Undefined.
  [[nodiscard]] Pipeline units(std::string_view unit) const {
    return with("units", unit);
  }

  /// Sharpen with an unsharp mask: `-unsharp RADIUSxSIGMA+GAIN+THRESHOLD`.
  /// @param sigma The size of the detail, in pixels.
  /// @param gain How much of the detail is added.
  /// @param threshold The least contrast that is sharpened, from 0 to 1.
  /// @param radius How far the taps reach; 0 lets sigma decide.
  [[nodiscard]] Pipeline unsharp(double sigma, double gain = 1, double threshold = 0.05, double radius = 0) const {
    return with("unsharp", sigma, gain, threshold, radius);
  }

  /// Sharpen with an unsharp mask: `-unsharp RADIUSxSIGMA+GAIN+THRESHOLD`.
  /// @param text RADIUSxSIGMA+GAIN+THRESHOLD, as on the command line.
  [[nodiscard]] Pipeline unsharp(std::string_view text) const {
    return with("unsharp", text);
  }

  /// Make identify and info: say all, and a conversion describe its files: `-verbose`.
  [[nodiscard]] Pipeline verbose() const {
    return with("verbose");
  }

  /// Undo -verbose: `+verbose`.
  [[nodiscard]] Pipeline reset_verbose() const {
    return with("reset_verbose");
  }

  /// Fade the picture into -background outside an ellipse: `-vignette RADIUSxSIGMA+X+Y`.
  /// @param sigma The strength, in pixels.
  /// @param radius How far the taps reach; 0 lets sigma decide.
  [[nodiscard]] Pipeline vignette(double sigma, double radius = 0) const {
    return with("vignette", sigma, radius);
  }

  /// Fade the picture into -background outside an ellipse: `-vignette RADIUSxSIGMA+X+Y`.
  /// @param text RADIUSxSIGMA+X+Y, as on the command line.
  [[nodiscard]] Pipeline vignette(std::string_view text) const {
    return with("vignette", text);
  }

  /// Choose what blurs and kernels see outside the picture: `-virtual-pixel METHOD`.
  /// @param method METHOD, as on the command line: Edge, Mirror, Tile, Black, Gray, White,
  /// Transparent, None, Background, HorizontalTile, VerticalTile, HorizontalTileEdge,
  /// VerticalTileEdge.
  [[nodiscard]] Pipeline virtual_pixel(std::string_view method) const {
    return with("virtual_pixel", method);
  }

  /// Go back to Edge: `+virtual-pixel`.
  [[nodiscard]] Pipeline reset_virtual_pixel() const {
    return with("reset_virtual_pixel");
  }

  /// Slide the columns along a sine wave: `-wave AMPLITUDExLENGTH`.
  /// @param amplitude In pixels.
  /// @param length Of one wave, in pixels.
  [[nodiscard]] Pipeline wave(double amplitude, double length) const {
    return with("wave", amplitude, length);
  }

  /// Slide the columns along a sine wave: `-wave AMPLITUDExLENGTH`.
  /// @param text AMPLITUDExLENGTH, as on the command line.
  [[nodiscard]] Pipeline wave(std::string_view text) const {
    return with("wave", text);
  }

  /// Remove noise, scale by scale: `-wavelet-denoise THRESHOLDxSOFTNESS`.
  /// @param threshold_percent The strength of the noise.
  /// @param softness The share of it that stays, from 0 to 1.
  [[nodiscard]] Pipeline wavelet_denoise(double threshold_percent, double softness = 0) const {
    return with("wavelet_denoise", threshold_percent, softness);
  }

  /// Remove noise, scale by scale: `-wavelet-denoise THRESHOLDxSOFTNESS`.
  /// @param text THRESHOLDxSOFTNESS, as on the command line.
  [[nodiscard]] Pipeline wavelet_denoise(std::string_view text) const {
    return with("wavelet_denoise", text);
  }

  /// Choose the family's weight: 100 to 900, or a word such as Bold: `-weight WEIGHT`.
  /// @param weight WEIGHT, as on the command line.
  [[nodiscard]] Pipeline weight(std::string_view weight) const {
    return with("weight", weight);
  }

  /// Go back to the default: `+weight`.
  [[nodiscard]] Pipeline reset_weight() const {
    return with("reset_weight");
  }

  /// Take out the cast of the mean colour: `-white-balance`.
  [[nodiscard]] Pipeline white_balance() const {
    return with("white_balance");
  }

  /// Make pixels above a luma white, and leave the others: `-white-threshold VALUE`.
  /// @param percent The level, as a share of white.
  [[nodiscard]] Pipeline white_threshold(double percent) const {
    return with("white_threshold", percent);
  }

  /// Make pixels above a luma white, and leave the others: `-white-threshold VALUE`.
  /// @param value VALUE, as on the command line.
  [[nodiscard]] Pipeline white_threshold(std::string_view value) const {
    return with("white_threshold", value);
  }

  /// Write the list as it is now, and go on: `-write FILE`.
  /// @param file FILE, as on the command line.
  [[nodiscard]] Pipeline write_copy(std::string_view file) const {
    return with("write_copy", file);
  }

  /// Write the list as it is now, and go on: `+write FILE`.
  /// @param file FILE, as on the command line.
  [[nodiscard]] Pipeline write_and_restore(std::string_view file) const {
    return with("write_and_restore", file);
  }

 private:
  template <class Value>
  static Argument argument(const Value& value) { return value; }
  template <class Value>
  static Argument argument(const std::optional<Value>& value) { return value ? Argument(*value) : Argument(); }
  static Argument argument(std::string_view text) { return std::string(text); }

  template <class... Values>
  Pipeline with(std::string_view name, const Values&... values) const {
    return static_cast<const Pipeline&>(*this).call(name, {argument(values)...});
  }
};

}  // namespace pixwind

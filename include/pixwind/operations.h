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

  /// Write all pictures into one file, where the format can: `-adjoin`.
  [[nodiscard]] Pipeline adjoin() const {
    return with("adjoin");
  }

  /// Write each picture into a file of its own: `+adjoin`.
  [[nodiscard]] Pipeline separate_files() const {
    return with("separate_files");
  }

  /// Add, drop or change the alpha channel: `-alpha MODE`.
  /// @param mode MODE, as on the command line: On, Set, Activate, Off, Deactivate, Remove, Opaque,
  /// Transparent, Extract, Copy, Shape, Background.
  [[nodiscard]] Pipeline alpha(std::string_view mode) const {
    return with("alpha", mode);
  }

  /// Accepted; it steers only drawing and text: `-antialias`.
  [[nodiscard]] Pipeline antialias() const {
    return with("antialias");
  }

  /// Accepted; it steers only drawing and text: `+antialias`.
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

  /// Make -profile map one profile's black to the other's: `-black-point-compensation`.
  [[nodiscard]] Pipeline black_point_compensation() const {
    return with("black_point_compensation");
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

  /// Choose the channels that later operators change: `-channel CHANNELS`.
  /// @param channels CHANNELS, as on the command line.
  [[nodiscard]] Pipeline channel(std::string_view channels) const {
    return with("channel", channels);
  }

  /// Change all channels again: `+channel`.
  [[nodiscard]] Pipeline reset_channel() const {
    return with("reset_channel");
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

  /// Give each picture the size of its page: `-coalesce`.
  [[nodiscard]] Pipeline coalesce() const {
    return with("coalesce");
  }

  /// Convert to Gray, LinearGray, sRGB or RGB: `-colorspace SPACE`.
  /// @param space SPACE, as on the command line: Gray, LinearGray, sRGB, RGB.
  [[nodiscard]] Pipeline colorspace(std::string_view space) const {
    return with("colorspace", space);
  }

  /// Make the pictures the red, green, blue and alpha of one: `-combine`.
  [[nodiscard]] Pipeline combine() const {
    return with("combine");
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
  /// Dissolve, Blend, Multiply, Screen, Plus, LinearDodge, LinearBurn, Minus, MinusDst, MinusSrc,
  /// Divide, DivideDst, DivideSrc, Difference, Exclusion, Darken, Lighten, HardLight, Overlay,
  /// SoftLight, ColorDodge, ColorBurn.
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

  /// Accepted; it changes no pixel: `-debug EVENTS`.
  /// @param events EVENTS, as on the command line.
  [[nodiscard]] Pipeline debug(std::string_view events) const {
    return with("debug", events);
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

  /// Accepted; it steers only animated output: `-delay TICKS`.
  /// @param ticks TICKS, as on the command line.
  [[nodiscard]] Pipeline delay(std::string_view ticks) const {
    return with("delay", ticks);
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

  /// Accepted; it steers only animated output: `-dispose METHOD`.
  /// @param method METHOD, as on the command line.
  [[nodiscard]] Pipeline dispose(std::string_view method) const {
    return with("dispose", method);
  }

  /// Accepted; palettes and -posterize are never dithered: `-dither METHOD`.
  /// @param method METHOD, as on the command line.
  [[nodiscard]] Pipeline dither(std::string_view method) const {
    return with("dither", method);
  }

  /// Accepted; palettes and -posterize are never dithered: `+dither`.
  [[nodiscard]] Pipeline reset_dither() const {
    return with("reset_dither");
  }

  /// Accepted; it changes no pixel: `-endian ORDER`.
  /// @param order ORDER, as on the command line.
  [[nodiscard]] Pipeline endian(std::string_view order) const {
    return with("endian", order);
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

  /// Accepted; it steers only drawing and text: `-family NAME`.
  /// @param name NAME, as on the command line.
  [[nodiscard]] Pipeline family(std::string_view name) const {
    return with("family", name);
  }

  /// Accepted; it steers only drawing and text: `-fill COLOUR`.
  /// @param colour COLOUR, as on the command line.
  [[nodiscard]] Pipeline fill(std::string_view colour) const {
    return with("fill", colour);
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

  /// Lay all pictures on one canvas of -background: `-flatten`.
  [[nodiscard]] Pipeline flatten() const {
    return with("flatten");
  }

  /// Mirror top and bottom: `-flip`.
  [[nodiscard]] Pipeline flip() const {
    return with("flip");
  }

  /// Mirror left and right: `-flop`.
  [[nodiscard]] Pipeline flop() const {
    return with("flop");
  }

  /// Accepted; it steers only drawing and text: `-font NAME`.
  /// @param name NAME, as on the command line.
  [[nodiscard]] Pipeline font(std::string_view name) const {
    return with("font", name);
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

  /// Choose where the offsets of -crop, -extent and -composite count from: `-gravity SIDE`.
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

  /// Set the colour of pixels that differ in a comparison: `-highlight-color COLOUR`.
  /// @param colour COLOUR, as on the command line.
  [[nodiscard]] Pipeline highlight_color(std::string_view colour) const {
    return with("highlight_color", colour);
  }

  /// The same as -write info:: `-identify`.
  [[nodiscard]] Pipeline print_info() const {
    return with("print_info");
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

  /// Accepted; it steers only drawing and text: `-kerning WIDTH`.
  /// @param width WIDTH, as on the command line.
  [[nodiscard]] Pipeline kerning(std::string_view width) const {
    return with("kerning", width);
  }

  /// Accepted; it changes no pixel: `-label TEXT`.
  /// @param text TEXT, as on the command line.
  [[nodiscard]] Pipeline label(std::string_view text) const {
    return with("label", text);
  }

  /// Accepted; it changes no pixel: `+label`.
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

  /// Change a limit on what is read or computed: `-limit RESOURCE AMOUNT`.
  /// @param resource RESOURCE, as on the command line.
  /// @param amount AMOUNT, as on the command line.
  [[nodiscard]] Pipeline limit(std::string_view resource, std::string_view amount) const {
    return with("limit", resource, amount);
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

  /// Accepted; it changes no pixel: `-log FORMAT`.
  /// @param format FORMAT, as on the command line.
  [[nodiscard]] Pipeline log(std::string_view format) const {
    return with("log", format);
  }

  /// Accepted; it steers only animated output: `-loop COUNT`.
  /// @param count COUNT, as on the command line.
  [[nodiscard]] Pipeline loop(std::string_view count) const {
    return with("loop", count);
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

  /// Accepted; it changes no pixel: `-mattecolor COLOUR`.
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

  /// Accepted; it changes no pixel: `-monitor`.
  [[nodiscard]] Pipeline monitor() const {
    return with("monitor");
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

  /// Add random noise to each sample: `+noise KIND`.
  /// @param kind KIND, as on the command line: Uniform, Gaussian, Multiplicative, Impulse,
  /// Laplacian, Poisson, Random.
  [[nodiscard]] Pipeline add_noise(std::string_view kind) const {
    return with("add_noise", kind);
  }

  /// The same as -contrast-stretch 2%x1%: `-normalize`.
  [[nodiscard]] Pipeline normalize() const {
    return with("normalize");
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

  /// Describe files as ImageMagick does from their headers: `-ping`.
  [[nodiscard]] Pipeline ping() const {
    return with("ping");
  }

  /// Make identify decode each file, which finds any damage: `+ping`.
  [[nodiscard]] Pipeline no_ping() const {
    return with("no_ping");
  }

  /// Accepted; it steers only drawing and text: `-pointsize SIZE`.
  /// @param size SIZE, as on the command line.
  [[nodiscard]] Pipeline pointsize(std::string_view size) const {
    return with("pointsize", size);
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

  /// Convert to an ICC profile, and embed it: `-profile FILE`.
  /// @param file FILE, as on the command line.
  [[nodiscard]] Pipeline profile(std::string_view file) const {
    return with("profile", file);
  }

  /// Drop the ICC profile, EXIF or XMP: `+profile NAMES`.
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

  /// Read a file, even if its name looks like an option: `-read FILE`.
  /// @param file FILE, as on the command line.
  [[nodiscard]] Pipeline read_file(std::string_view file) const {
    return with("read_file", file);
  }

  /// Make any warning an error: `-regard-warnings`.
  [[nodiscard]] Pipeline regard_warnings() const {
    return with("regard_warnings");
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

  /// Make a gray picture of each channel: `-separate`.
  [[nodiscard]] Pipeline separate() const {
    return with("separate");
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

  /// Set the size of the canvas that xc:COLOUR makes: `-size WxH`.
  /// @param width In pixels.
  /// @param height In pixels.
  [[nodiscard]] Pipeline canvas_size(std::int64_t width, std::int64_t height) const {
    return with("canvas_size", width, height);
  }
  void canvas_size(std::floating_point auto, auto...) const = delete;

  /// Set the size of the canvas that xc:COLOUR makes: `-size WxH`.
  /// @param text WxH, as on the command line.
  [[nodiscard]] Pipeline canvas_size(std::string_view text) const {
    return with("canvas_size", text);
  }

  /// Make canvases of one pixel again: `+size`.
  [[nodiscard]] Pipeline reset_size() const {
    return with("reset_size");
  }

  /// Replace each sample by a statistic of its window: `-statistic TYPE WxH`.
  /// @param type The statistic: Median, Minimum, Maximum, Mean.
  /// @param width In pixels.
  /// @param height The width if left out.
  [[nodiscard]] Pipeline statistic(std::string_view type, std::int64_t width, std::optional<std::int64_t> height = {}) const {
    return with("statistic", type, width, height);
  }

  /// Replace each sample by a statistic of its window: `-statistic TYPE WxH`.
  /// @param type TYPE, as on the command line: Median, Minimum, Maximum, Mean.
  /// @param text WxH, as on the command line.
  [[nodiscard]] Pipeline statistic(std::string_view type, std::string_view text) const {
    return with("statistic", type, text);
  }

  /// Drop the colour profile, EXIF, XMP and comment: `-strip`.
  [[nodiscard]] Pipeline strip() const {
    return with("strip");
  }

  /// Accepted; it steers only drawing and text: `-stroke COLOUR`.
  /// @param colour COLOUR, as on the command line.
  [[nodiscard]] Pipeline stroke(std::string_view colour) const {
    return with("stroke", colour);
  }

  /// Accepted; it steers only drawing and text: `-strokewidth WIDTH`.
  /// @param width WIDTH, as on the command line.
  [[nodiscard]] Pipeline strokewidth(std::string_view width) const {
    return with("strokewidth", width);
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

  /// Accepted; it changes no pixel: `-synchronize`.
  [[nodiscard]] Pipeline synchronize() const {
    return with("synchronize");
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

  /// Accepted; palettes and -posterize are never dithered: `-treedepth DEPTH`.
  /// @param depth DEPTH, as on the command line.
  [[nodiscard]] Pipeline treedepth(std::string_view depth) const {
    return with("treedepth", depth);
  }

  /// Cut off the edges that have the colour of the corners: `-trim`.
  [[nodiscard]] Pipeline trim() const {
    return with("trim");
  }

  /// Convert to a kind of picture, and write pictures as that kind: `-type TYPE`.
  /// @param type TYPE, as on the command line: Bilevel, Grayscale, GrayscaleAlpha, GrayscaleMatte,
  /// TrueColor, TrueColorAlpha, TrueColorMatte, Optimize, Undefined.
  [[nodiscard]] Pipeline type(std::string_view type) const {
    return with("type", type);
  }

  /// Write each picture as the kind that it is: `+type`.
  [[nodiscard]] Pipeline reset_type() const {
    return with("reset_type");
  }

  /// Accepted; it steers only drawing and text: `-undercolor COLOUR`.
  /// @param colour COLOUR, as on the command line.
  [[nodiscard]] Pipeline undercolor(std::string_view colour) const {
    return with("undercolor", colour);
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

  /// Accepted in a conversion, where it prints nothing: `-verbose`.
  [[nodiscard]] Pipeline verbose() const {
    return with("verbose");
  }

  /// Undo -verbose: `+verbose`.
  [[nodiscard]] Pipeline reset_verbose() const {
    return with("reset_verbose");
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

  /// Accepted; it steers only drawing and text: `-weight WEIGHT`.
  /// @param weight WEIGHT, as on the command line.
  [[nodiscard]] Pipeline weight(std::string_view weight) const {
    return with("weight", weight);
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

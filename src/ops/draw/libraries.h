#pragma once

#include <cairo.h>
#include <fontconfig/fontconfig.h>
#include <freetype/freetype.h>
#include <freetype/ftbbox.h>
#include <freetype/ftoutln.h>
#include <raqm.h>

/// The libraries behind text and shapes. Each is loaded at first use, so that a command that draws
/// nothing starts as fast without them, and runs where they are not installed.
namespace pixwind::ops::draw {

// clang-format off
#define PIXWIND_CAIRO_FUNCTIONS(X) \
  X(cairo_image_surface_create_for_data) X(cairo_surface_destroy) X(cairo_surface_flush) \
  X(cairo_create) X(cairo_destroy) X(cairo_status) X(cairo_status_to_string) X(cairo_set_matrix) \
  X(cairo_move_to) X(cairo_line_to) X(cairo_curve_to) X(cairo_close_path) X(cairo_set_antialias) \
  X(cairo_set_fill_rule) X(cairo_set_line_width) X(cairo_set_line_cap) X(cairo_set_line_join) \
  X(cairo_set_miter_limit) X(cairo_set_dash) X(cairo_fill_preserve) X(cairo_stroke)

#define PIXWIND_FREETYPE_FUNCTIONS(X) \
  X(FT_Init_FreeType) X(FT_New_Face) X(FT_Done_Face) X(FT_Set_Char_Size) X(FT_Get_Char_Index) \
  X(FT_Load_Glyph) X(FT_Outline_Decompose) X(FT_Outline_Get_BBox)

#define PIXWIND_FONTCONFIG_FUNCTIONS(X) \
  X(FcPatternCreate) X(FcPatternDestroy) X(FcPatternAddString) X(FcPatternAddInteger) \
  X(FcPatternAddBool) X(FcPatternAddCharSet) X(FcPatternGetString) X(FcPatternGetInteger) \
  X(FcPatternGetWithBinding) X(FcConfigSubstitute) X(FcDefaultSubstitute) X(FcFontMatch) \
  X(FcConfigGetFonts) X(FcCharSetCreate) X(FcCharSetDestroy) X(FcCharSetAddChar) \
  X(FcWeightFromOpenType) X(FcWeightToOpenType) X(FcUtf8ToUcs4)

#define PIXWIND_RAQM_FUNCTIONS(X) \
  X(raqm_create) X(raqm_destroy) X(raqm_set_text) X(raqm_set_par_direction) \
  X(raqm_set_freetype_face_range) X(raqm_set_freetype_load_flags) X(raqm_add_font_feature) \
  X(raqm_layout) X(raqm_get_glyphs)
// clang-format on

// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a name that is being declared
#define PIXWIND_MEMBER(name) decltype(&::name) name = nullptr;

/// Cairo turns paths into coverage.
struct Cairo {
  PIXWIND_CAIRO_FUNCTIONS(PIXWIND_MEMBER)
};

/// FreeType reads fonts.
struct FreeType {
  PIXWIND_FREETYPE_FUNCTIONS(PIXWIND_MEMBER)
};

/// Fontconfig finds them.
struct Fontconfig {
  PIXWIND_FONTCONFIG_FUNCTIONS(PIXWIND_MEMBER)
};

/// Raqm orders a line's characters with FriBiDi, and shapes them into glyphs with HarfBuzz.
struct Raqm {
  PIXWIND_RAQM_FUNCTIONS(PIXWIND_MEMBER)
};

#undef PIXWIND_MEMBER

/// These throw an error that names the library, if it is not installed.
const Cairo& cairo();
const FreeType& freetype();
const Fontconfig& fontconfig();
const Raqm& raqm();

}  // namespace pixwind::ops::draw

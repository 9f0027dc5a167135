#include "ops/draw/typesetter.h"

#include <algorithm>
#include <cmath>
#include <mutex>

#include "core/watch.h"
#include "ops/draw/fonts.h"
#include "ops/draw/libraries.h"
#include "platform/descriptor.h"
#include "platform/per_process.h"

namespace pixwind::ops::draw {
namespace {

// The outlines of this much text take some 100 MB.
constexpr std::size_t kLongestTextBytes = 100'000;

constexpr double kUnitsPerPixel = 64;

Position position_of(const FT_Vector* units) {
  return Position{static_cast<double>(units->x), -static_cast<double>(units->y)} *
         (1 / kUnitsPerPixel);
}

// FreeType calls back from C, so an exception must not leave.
template <class Step>
int add_to_path(void* path, const Step& step) noexcept {
  try {
    step(*static_cast<Path*>(path));
    return 0;
  } catch (const std::bad_alloc&) {
    return 1;
  }
}

Path path_of(FT_Outline& outline) {
  using Vector = const FT_Vector*;
  static constexpr FT_Outline_Funcs kSteps{
      [](Vector to, void* user) {
        return add_to_path(user, [&](Path& path) {
          path.close();
          path.move_to(position_of(to));
        });
      },
      [](Vector to, void* user) {
        return add_to_path(user, [&](Path& path) { path.line_to(position_of(to)); });
      },
      [](Vector control, Vector to, void* user) {
        return add_to_path(
            user, [&](Path& path) { path.quadratic_to(position_of(control), position_of(to)); });
      },
      [](Vector first, Vector second, Vector to, void* user) {
        return add_to_path(user, [&](Path& path) {
          path.curve_to(position_of(first), position_of(second), position_of(to));
        });
      }};
  Path path;
  if (freetype().FT_Outline_Decompose(&outline, &kSteps, &path) != 0) {
    fail(ErrorCode::Format, "the font has a damaged glyph");
  }
  path.close();
  return path;
}

// Joiners, marks of direction and variation selectors steer the shaping, and need no glyph.
bool is_invisible(char32_t c) {
  return (c >= 0x200B && c <= 0x200F) || (c >= 0x202A && c <= 0x202E) ||
         (c >= 0x2060 && c <= 0x206F) || (c >= 0xFE00 && c <= 0xFE0F) || c == 0xFEFF || c == 0xAD;
}

}  // namespace

/// The fonts that the process has opened. A face has one size at a time, so threads take turns.
struct OpenFonts {
  std::mutex mutex;
  FT_Library library = nullptr;
  std::map<FontFile, FT_Face> faces;

  FT_Face open(const FontFile& file) {
    if (const auto found = faces.find(file); found != faces.end()) return found->second;
    const FreeType& api = freetype();
    if (library == nullptr && api.FT_Init_FreeType(&library) != 0) throw std::bad_alloc();
    FT_Face face = nullptr;
    if (api.FT_New_Face(library, file.path.c_str(), file.index, &face) != 0) {
      fail(ErrorCode::Format, "{}: cannot be read as a font", io::printable(file.path));
    }
    if (!FT_IS_SCALABLE(face)) {
      api.FT_Done_Face(face);
      fail(ErrorCode::Format, "{}: the font has only bitmaps, and no outlines",
           io::printable(file.path));
    }
    return faces[file] = face;
  }
};

class Typesetter::Shaper {
 public:
  explicit Shaper(const Settings& settings)
      : settings_(settings),
        drawing_(drawing_of(settings_)),
        font_(find_font(drawing_.font, settings)) {
    set_pointsize(drawing_.pointsize.value_or(kDefaultPointsize));
  }

  void set_pointsize(double points) {
    const Resolution density = settings_.density.value_or(Resolution{72, 72});
    size_ = Position{std::floor(density.x), std::floor(density.y)} * (points / 72);
    if (std::max(size_.x, size_.y) > kLargestFontPixels) {
      fail(ErrorCode::Limit, "text is past the limit of {} pixels in size", kLargestFontPixels);
    }
    glyphs_.clear();
  }

  TextBlock set(std::string_view text) {
    if (text.size() > kLongestTextBytes) {
      fail(ErrorCode::Limit, "the text is past the limit of {} bytes", kLongestTextBytes);
    }
    const std::lock_guard lock(fonts_.mutex);
    if (faces_.empty()) faces_.push_back(fonts_.open(font_));
    for (FT_Face face : faces_) apply_size(face);
    const FT_Size_Metrics& metrics = faces_[0]->size->metrics;
    TextBlock block{{},
                    pixels(metrics.ascender),
                    pixels(metrics.descender),
                    drawing_.interline_spacing,
                    -faces_[0]->underline_position * size_.y / faces_[0]->units_per_EM};
    for (std::size_t start = 0; start <= text.size();) {
      check_cancelled();
      const std::size_t end = std::min(text.find('\n', start), text.size());
      block.lines.push_back(shape(decode(text.substr(start, end - start))));
      start = end + 1;
    }
    return block;
  }

 private:
  struct Glyph {
    Path outline;
    double advance = 0;        ///< After hinting.
    double exact_advance = 0;  ///< Before it.
    double left = 0;
    double right = 0;
    double top = 0;
  };

  static double pixels(FT_Pos units) { return static_cast<double>(units) / kUnitsPerPixel; }

  void apply_size(FT_Face face) const {
    const auto units = [](double size) { return static_cast<FT_F26Dot6>(size * kUnitsPerPixel); };
    if (freetype().FT_Set_Char_Size(face, units(size_.x), units(size_.y), 72, 72) != 0) {
      fail(ErrorCode::Format, "the font cannot be scaled to {} pixels", size_.y);
    }
  }

  void warn_once(const std::string& message) {
    if (!std::exchange(has_warned_, true)) settings_.files.warn(message);
  }

  std::vector<std::uint32_t> decode(std::string_view text) {
    std::vector<std::uint32_t> characters;
    while (!text.empty()) {
      FcChar32 character = 0;
      const int length = fontconfig().FcUtf8ToUcs4(reinterpret_cast<const FcChar8*>(text.data()),
                                                   &character, static_cast<int>(text.size()));
      if (length <= 0) {
        warn_once("the text is not UTF-8, so some of it is drawn as question marks");
        character = '?';
      }
      text.remove_prefix(std::max(length, 1));
      if (character != '\r') characters.push_back(character < ' ' ? ' ' : character);
    }
    return characters;
  }

  // Beyond ASCII, a character stays in the font of the one before it, so that accents and the
  // letters that they go with are shaped together.
  FT_Face face_for(char32_t character, FT_Face before) {
    const auto has_it = [&](FT_Face face) {
      return freetype().FT_Get_Char_Index(face, character) != 0;
    };
    if (is_invisible(character) || (character >= 0x300 && has_it(before))) return before;
    if (const auto known = std::ranges::find_if(faces_, has_it); known != faces_.end()) {
      return *known;
    }
    const auto [found, is_new] = stand_ins_.try_emplace(character, faces_[0]);
    if (!is_new) return found->second;
    FT_Face other = nullptr;
    try {
      other = fonts_.open(find_font_with(character, drawing_.font));
    } catch (const Error&) {
      // A font without outlines, such as one of coloured emoji, is as good as none.
    }
    if (other == nullptr || !has_it(other)) {
      warn_once(fmt::format("no installed font has an outline for the character U+{:04X}",
                            static_cast<std::uint32_t>(character)));
      return faces_[0];
    }
    apply_size(other);
    faces_.push_back(other);
    return found->second = other;
  }

  const Glyph& glyph(FT_Face face, unsigned index) {
    if (const auto found = glyphs_.find({face, index}); found != glyphs_.end())
      return found->second;
    const FT_Int32 hinting = drawing_.antialias ? FT_LOAD_TARGET_LIGHT : FT_LOAD_TARGET_MONO;
    if (freetype().FT_Load_Glyph(face, index, FT_LOAD_NO_BITMAP | hinting) != 0) {
      fail(ErrorCode::Format, "the font has a damaged glyph");
    }
    FT_GlyphSlot slot = face->glyph;
    FT_BBox box{};
    freetype().FT_Outline_Get_BBox(&slot->outline, &box);
    return glyphs_[{face, index}] = {path_of(slot->outline),
                                     pixels(slot->advance.x),
                                     static_cast<double>(slot->linearHoriAdvance) / 65536,
                                     pixels(box.xMin),
                                     pixels(box.xMax),
                                     pixels(box.yMax)};
  }

  TextLine shape(const std::vector<std::uint32_t>& characters) {
    if (characters.empty()) return {};
    const Raqm& api = raqm();
    const std::unique_ptr<raqm_t, void (*)(raqm_t*)> layout(api.raqm_create(), api.raqm_destroy);
    constexpr std::array kDirections{RAQM_DIRECTION_DEFAULT, RAQM_DIRECTION_RTL,
                                     RAQM_DIRECTION_LTR};
    api.raqm_set_text(layout.get(), characters.data(), characters.size());
    api.raqm_set_par_direction(layout.get(), kDirections[static_cast<int>(drawing_.direction)]);
    FT_Face face = faces_[0];
    for (std::size_t i = 0; i < characters.size(); ++i) {
      face = face_for(characters[i], face);
      api.raqm_set_freetype_face_range(layout.get(), face, i, 1);
    }
    api.raqm_set_freetype_load_flags(layout.get(), FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP);
    api.raqm_add_font_feature(layout.get(), "-liga", -1);  // they would defeat -kerning
    if (!api.raqm_layout(layout.get())) fail(ErrorCode::Format, "the text cannot be shaped");
    std::size_t count = 0;
    const raqm_glyph_t* const shaped = api.raqm_get_glyphs(layout.get(), &count);
    return place({shaped, count}, characters);
  }

  // FreeType weakens the kerning of small text, where a whole pixel is much.
  double advance_of(const raqm_glyph_t& shaped, const Glyph& own) const {
    constexpr double kFullKerningPixels = 25;
    if (shaped.x_advance == 0) return 0;
    const double kerning = pixels(shaped.x_advance) - own.exact_advance;
    return own.advance + std::floor(kerning * std::min(size_.x / kFullKerningPixels, 1.0) + 0.5);
  }

  TextLine place(std::span<const raqm_glyph_t> shaped, std::span<const std::uint32_t> characters) {
    TextLine line;
    double x = 0;
    bool follows_blank = false;
    for (const raqm_glyph_t& one : shaped) {
      const Glyph& own = glyph(one.ftface, one.index);
      if (&one != shaped.data() && one.x_advance != 0) x += drawing_.kerning;
      line.outline.append(own.outline, {x + pixels(one.x_offset), -pixels(one.y_offset)});
      line.top = std::max(line.top, own.top + pixels(one.y_offset));
      line.overhang = std::max(line.overhang, -own.left);
      const bool is_blank = characters[one.cluster] == ' ';
      if (is_blank && !follows_blank && drawing_.interword_spacing != 0) {
        x += drawing_.interword_spacing;
      } else {
        const double advance = advance_of(one, own);
        x += &one == &shaped.back() ? std::max(advance, own.right) : advance;
      }
      follows_blank = is_blank;
      line.width = std::max(line.width, std::ceil(x));
    }
    return line;
  }

  Settings settings_;
  const DrawSettings& drawing_;
  FontFile font_;
  OpenFonts& fonts_ = per_process<OpenFonts>();
  Position size_;               // of an em, in pixels
  std::vector<FT_Face> faces_;  // the font, and then those that stand in for it
  std::map<char32_t, FT_Face> stand_ins_;
  std::map<std::pair<FT_Face, unsigned>, Glyph> glyphs_;
  bool has_warned_ = false;
};

double TextBlock::width() const {
  return std::ranges::max_element(lines, {}, &TextLine::width)->width;
}

double TextBlock::height() const {
  return static_cast<double>(lines.size()) * (line_height() + spacing) - spacing;
}

Typesetter::Typesetter(const Settings& settings) : shaper_(std::make_unique<Shaper>(settings)) {}

Typesetter::~Typesetter() = default;

void Typesetter::set_pointsize(double points) {
  shaper_->set_pointsize(points);
}

TextBlock Typesetter::set(std::string_view text) {
  return shaper_->set(text);
}

}  // namespace pixwind::ops::draw

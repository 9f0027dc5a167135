#include "ops/describe/long_description.h"

#include <ctime>
#include "base/text.h"
#include "ops/arguments/text_file.h"
#include "ops/describe/colour_text.h"
#include "ops/describe/properties.h"
#include "ops/tone/moments.h"
#include "platform/file.h"

namespace pixwind::ops {
namespace {

// ImageMagick lists the colours of a picture that has no more than this.
constexpr std::size_t kMostListedColours = 1024;

constexpr std::pair<std::string_view, std::string_view> kFormatTitles[] = {
    {"JPEG", "Joint Photographic Experts Group JFIF format"},
    {"PNG", "Portable Network Graphics"},
    {"GIF", "CompuServe graphics interchange format"},
    {"TIFF", "Tagged Image File Format"},
    {"WEBP", "WebP Image Format"},
    {"BMP", "Microsoft Windows bitmap image"},
    {"BMP3", "Microsoft Windows bitmap image (V3)"},
    {"HEIC", "High Efficiency Image Format"},
    {"AVIF", "AV1 Image File Format"},
    {"PDF", "Portable Document Format"},
    {"SVG", "Scalable Vector Graphics"}};

/// One fact, or a group of them. Either name is empty where that form leaves it out.
struct Fact {
  std::string label;
  std::string key;
  std::string text;  ///< After the label.
  std::string json;  ///< After the key, unless it has parts.
  std::vector<Fact> parts;
};

using Facts = std::vector<Fact>;

std::string json_string(std::string_view text) {
  std::string json = "\"";
  for (const char c : as_valid_utf8(text)) {
    if (c == '"' || c == '\\') json += '\\';
    json += (c >= 0 && c < ' ') || c == 127 ? fmt::format("\\u{:04x}", static_cast<int>(c))
                                            : std::string(1, c);
  }
  return json + "\"";
}

Fact word_fact(std::string label, std::string key, std::string_view value) {
  return {std::move(label), std::move(key), inert_text(io::printable(value)), json_string(value)};
}

Fact number_fact(std::string label, std::string key, double value, int precision = 15) {
  const std::string text = fmt::format("{:.{}g}", value, precision);
  return {std::move(label), std::move(key), text, std::isfinite(value) ? text : "null"};
}

Fact pair_fact(std::string label, std::string key, double x, double y) {
  return {std::move(label),
          std::move(key),
          fmt::format("{:g}x{:g}", x, y),
          "",
          {number_fact("", "x", x, 6), number_fact("", "y", y, 6)}};
}

Fact canvas_fact(std::string label, std::string key, const Canvas& canvas) {
  const auto part = [](const char* name, std::int64_t value) {
    return Fact{"", name, "", std::to_string(value)};
  };
  return {std::move(label),
          std::move(key),
          fmt::format("{}x{}{:+}{:+}", canvas.width, canvas.height, canvas.x, canvas.y),
          "",
          {part("width", canvas.width), part("height", canvas.height), part("x", canvas.x),
           part("y", canvas.y)}};
}

Fact group_of(std::string label, std::string key, Facts parts) {
  return {std::move(label), std::move(key), "", "", std::move(parts)};
}

/// Gathers the facts of a picture, in ImageMagick's order.
class FactFinder {
 public:
  explicit FactFinder(const Subject& subject)
      : subject_(subject),
        picture_(subject.picture),
        description_(describe(subject)),
        evaluator_(subject.job.evaluator()) {}

  Facts find() && {
    add_file();
    add_statistics();
    add_colours();
    add_page();
    add_texts();
    add_totals();
    return std::move(facts_);
  }

 private:
  std::string escape(std::string_view key) const {
    return find_property(key)->value(subject_).value_or("");
  }

  void add_word(const char* label, const char* key, std::string_view value) {
    if (!value.empty()) facts_.push_back(word_fact(label, key, value));
  }

  void add_file() {
    add_word("Filename", "name", description_.file);
    add_word("", "baseName", escape("f"));
    std::string_view title = description_.format;
    for (const auto& [name, known] : kFormatTitles) {
      if (name == description_.format) title = known;
    }
    add_word("Format", "", title.empty() ? "" : fmt::format("{} ({})", description_.format, title));
    add_word("", "format", description_.format);
    add_word("", "formatDescription", title);
    add_word("Mime type", "mimeType", escape("mime:type"));
    add_word("Class", "class", palette_size(subject_) != 0 ? "PseudoClass" : "DirectClass");
    facts_.push_back(
        canvas_fact("Geometry", "geometry", {description_.width, description_.height}));
    if (const auto& resolution = description_.resolution;
        resolution && resolution->x * resolution->y > 0) {
      facts_.push_back(pair_fact("Resolution", "resolution", resolution->x, resolution->y));
      facts_.push_back(pair_fact("Print size", "printSize", description_.width / resolution->x,
                                 description_.height / resolution->y));
    }
    add_word("Units", "units", escape("units"));
    add_word("Colorspace", "colorspace", description_.colour_space);
    add_word("Type", "type",
             description_.colour_space == "CMYK" ? "ColorSeparation"
                                                 : apparent_type(picture_, evaluator_));
    add_word("Endianness", "endianness", "Undefined");
  }

  Facts statistic_facts(const Moments& statistics) const {
    const int precision = subject_.settings.precision;
    const double scale = std::exp2(std::min(description_.depth, 16)) - 1;
    const auto level = [&](const char* label, const char* key, double value,
                           const char* gap = " ") {
      Fact fact = number_fact(label, key, value * scale, precision);
      fact.text += fmt::format("{}({:.{}g})", gap, value, precision);
      return fact;
    };
    return {level("min", "min", statistics.minimum, "  "),
            level("max", "max", statistics.maximum),
            level("mean", "mean", statistics.mean),
            level("median", "median", statistics.median),
            level("standard deviation", "standardDeviation", statistics.standard_deviation),
            number_fact("kurtosis", "kurtosis", statistics.kurtosis, precision),
            number_fact("skewness", "skewness", statistics.skewness, precision),
            number_fact("entropy", "entropy", statistics.entropy, precision)};
  }

  void add_statistics() {
    picture_.node = evaluator_.hold(picture_.node);
    const std::vector<Moments> channels = moments_of(picture_.node, evaluator_);
    const Moments all = overall(channels);
    const int depth = description_.depth;
    const auto bits = [](int count) { return count > 8 ? 16 : count > 4 ? 8 : count > 1 ? 4 : 1; };
    const int needed = bits(all.depth);
    facts_.push_back(
        {"Depth", "depth",
         needed == depth ? fmt::format("{}-bit", depth) : fmt::format("{}/{}-bit", depth, needed),
         std::to_string(needed)});
    facts_.push_back(number_fact("", "baseDepth", depth));
    add_word("Channels", "", fmt::format("{}.0", channels.size()));

    const double pixels = 1.0 * description_.width * description_.height;
    std::vector<std::string> names{"Red", "Green", "Blue", "Alpha"};
    if (channels.size() < 3) names = {"Gray", "Alpha"};
    Facts depths;
    Facts measures{number_fact("Pixels", "", pixels)};
    for (std::size_t c = 0; c < channels.size(); ++c) {
      const std::string count = std::to_string(bits(channels[c].depth));
      depths.push_back({names[c], to_lower(names[c]), count + "-bit", count});
      measures.push_back(group_of(names[c], to_lower(names[c]), statistic_facts(channels[c])));
    }
    facts_.push_back(group_of("Channel depth", "channelDepth", depths));
    facts_.push_back(number_fact("", "pixels", pixels));
    facts_.push_back(group_of("Channel statistics", "channelStatistics", measures));
    if (channels.size() < 3) return;
    facts_.push_back(group_of("Image statistics", "imageStatistics",
                              {group_of("Overall", "Overall", statistic_facts(all))}));
  }

  void add_colours() {
    const ColourWriter writer(subject_);
    const bool counts_all = subject_.settings.defines().text("identify:unique") == "true";
    if (const auto colours =
            count_colours(picture_, evaluator_, counts_all ? SIZE_MAX : kMostListedColours)) {
      facts_.push_back(number_fact("Colors", "", static_cast<double>(colours->size())));
      if (colours->size() <= kMostListedColours) {
        std::string lines = "\n" + writer.histogram(*colours);
        lines.pop_back();
        facts_.push_back({"Histogram", "", lines});
      }
    }
    add_word("Rendering intent", "renderingIntent",
             picture_.layout().channels < 3 ? "Undefined" : "Perceptual");
    facts_.push_back({"Gamma", "gamma", escape("gamma"), escape("gamma")});
    const Settings& settings = subject_.settings;
    for (const auto& [label, key, colour] :
         {std::tuple{"Matte color", "matteColor", settings.matte_colour},
          {"Background color", "backgroundColor", settings.background},
          {"Border color", "borderColor", settings.border_colour}}) {
      const std::string full = writer.in_full(colour, " ");
      facts_.push_back({label, key, full.substr(full.rfind(' ') + 1),
                        json_string("#" + writer.hexadecimal(colour))});
    }
  }

  void add_page() {
    add_word("Interlace", "interlace", escape("interlace"));
    add_word("Intensity", "intensity", "Undefined");
    add_word("Compose", "compose", escape("compose"));
    facts_.push_back(canvas_fact("Page geometry", "pageGeometry", picture_.whole_page()));
    add_word("Dispose", "dispose", escape("D"));
    const Frame frame = picture_.metadata.frame.value_or(Frame{});
    if (frame.delay != 0) {
      add_word("Delay", "delay", fmt::format("{}x{}", frame.delay, frame.ticks_per_second));
    }
    facts_.push_back(number_fact("Iterations", "iterations", frame.loops));
    if (subject_.count > 1) {
      facts_.push_back({"Scene", "scene", fmt::format("{} of {}", subject_.index, subject_.count),
                        std::to_string(subject_.index)});
      facts_.push_back(number_fact("", "scenes", subject_.count));
    }
    add_word("Compression", "compression", escape("compression"));
    if (description_.quality)
      facts_.push_back(number_fact("Quality", "quality", *description_.quality));
    add_word("Orientation", "orientation", escape("orientation"));
  }

  void add_texts() {
    const Metadata& metadata = picture_.metadata;
    Facts profiles;
    for (const std::string& name : description_.profiles) {
      const auto other = metadata.profiles.find(name);
      const std::size_t bytes = name == "icc"    ? metadata.icc.size()
                                : name == "exif" ? metadata.exif.size() + std::size("Exif\0")
                                : name == "xmp"  ? metadata.xmp.size()
                                : other != metadata.profiles.end() ? other->second.size()
                                                                   : 0;
      profiles.push_back({"Profile-" + name,
                          name,
                          fmt::format("{} bytes", bytes),
                          "",
                          {number_fact("", "length", static_cast<double>(bytes))}});
    }
    if (!profiles.empty()) facts_.push_back(group_of("Profiles", "profiles", profiles));
    std::map<std::string, std::string> texts = named_texts(subject_);
    texts["signature"] = pixel_signature(picture_, evaluator_);
    Facts properties;
    for (const auto& [key, text] : texts) {
      properties.push_back(word_fact(inert_text(io::printable(key)), key, text));
    }
    facts_.push_back(group_of("Properties", "properties", properties));
  }

  void add_totals() {
    facts_.push_back(group_of("Artifacts", "", {word_fact("verbose", "", "true")}));
    facts_.push_back({"Tainted", "tainted", "False", "false"});
    add_word("Filesize", "filesize",
             size_text(description_.file_bytes, true, subject_.settings.precision));
    add_word("Number pixels", "numberPixels",
             std::to_string(std::int64_t{description_.width} * description_.height));
    add_word("Version", "version", escape("version"));
  }

  const Subject& subject_;
  Picture& picture_;
  Description description_;
  plan::Evaluator& evaluator_;
  Facts facts_;
};

std::string indented_lines(const Facts& facts, int indent) {
  std::string text;
  for (const Fact& fact : facts) {
    if (fact.label.empty()) continue;
    const bool has_gap = fact.parts.empty() ? !fact.text.starts_with('\n') : !fact.text.empty();
    text += fmt::format("{:{}}{}:{}{}\n{}", "", indent, fact.label, has_gap ? " " : "", fact.text,
                        indented_lines(fact.parts, indent + 2));
  }
  return text;
}

std::string json_object(const Facts& facts, int indent) {
  std::string text = "{";
  for (const Fact& fact : facts) {
    if (fact.key.empty()) continue;
    text += fmt::format("{}\n{:{}}{}: {}", text.size() > 1 ? "," : "", "", indent + 2,
                        json_string(fact.key),
                        fact.parts.empty() ? fact.json : json_object(fact.parts, indent + 2));
  }
  return text + fmt::format("\n{:{}}}}", "", indent);
}

}  // namespace

std::string verbose_description(const Subject& subject) {
  return "Image:\n" + indented_lines(FactFinder(subject).find(), 2);
}

std::string json_description(const Subject& subject) {
  return json_object(
      {word_fact("", "version", "1.0"), group_of("", "image", FactFinder(subject).find())}, 0);
}

std::map<std::string, std::string> named_texts(const Subject& subject) {
  const Picture& picture = subject.picture;
  std::map<std::string, std::string> texts = picture.properties;
  texts.insert(picture.metadata.texts.begin(), picture.metadata.texts.end());
  if (!picture.metadata.comment.empty()) texts["comment"] = picture.metadata.comment;
  for (const codecs::ExifField& field : exif_of(picture)) {
    texts.emplace("exif:" + field.name, codecs::dotted(field.value));
  }
  if (const auto sampling = find_property("jpeg:sampling-factor")->value(subject)) {
    texts.emplace("jpeg:sampling-factor", *sampling);
  }
  if (const auto status = picture.stored ? io::status_of(picture.stored->path) : std::nullopt) {
    // fmt's own dates would bring its shared library back into the command.
    const std::time_t seconds = status->modified[0];
    std::tm parts{};
    std::string time(40, '\0');
    if (gmtime_r(&seconds, &parts) == nullptr) parts = {};
    time.resize(std::strftime(time.data(), time.size(), "%FT%T+00:00", &parts));
    texts.insert({{"date:create", time}, {"date:modify", time}});
  }
  return texts;
}

}  // namespace pixwind::ops

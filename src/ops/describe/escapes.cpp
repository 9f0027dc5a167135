#include "ops/describe/escapes.h"

#include <algorithm>

#include "base/fail.h"
#include "base/text.h"
#include "base/unsupported.h"
#include "codecs/metadata/exif_text.h"
#include "ops/describe/computed_escape.h"
#include "ops/describe/long_description.h"
#include "ops/describe/properties.h"
#include "ops/files/named_metadata.h"

namespace pixwind::ops {
namespace {

// What these give is computed from the pixels, in ways that pixwind lacks.
constexpr std::string_view kMissingEscapes = "convex-hull minimum-bounding-box";

bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

// Of the bracket that closes the one at the start of `text`.
std::size_t closing_bracket(std::string_view text) {
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    depth += text[i] == '[' ? 1 : text[i] == ']' ? -1 : 0;
    if (depth == 0) return i;
  }
  fail_usage("a %[ is not closed");
}

// Takes a backslash with what follows it, an entity, or one plain character.
std::string_view take_plain(std::string_view& text) {
  constexpr std::pair<std::string_view, std::string_view> kSpellings[] = {
      {"\\n", "\n"}, {"\\r", "\r"}, {"\\\n", ""},  {"%%", "%"},
      {"&lt;", "<"}, {"&gt;", ">"}, {"&amp;", "&"}};
  for (const auto& [spelling, meaning] : kSpellings) {
    if (!text.starts_with(spelling)) continue;
    text.remove_prefix(spelling.size());
    return meaning;
  }
  if (text.size() > 1 && text[0] == '\\') text.remove_prefix(1);
  const std::string_view character = text.substr(0, 1);
  text.remove_prefix(1);
  return character;
}

std::optional<std::string> exif_value(const Picture& picture, std::string_view name) {
  const bool lists = name.ends_with('*');
  std::optional<std::string> lines;
  for (const codecs::ExifField& field : exif_of(picture)) {
    const std::string lower = to_lower(field.name);
    if (lower == name) return codecs::dotted(field.value);
    if (lists && lower.starts_with(name.substr(0, name.size() - 1))) {
      if (!lines) lines.emplace();
      *lines += fmt::format("exif:{}={}\n", field.name, codecs::dotted(field.value));
    }
  }
  return lists ? lines.value_or("") : lines;
}

std::string texts_starting_with(std::string_view start, const Subject& subject) {
  std::string lines;
  for (const auto& [name, text] : named_texts(subject)) {
    if (to_lower(name).starts_with(start)) lines += fmt::format("{}={}\n", name, text);
  }
  return lines;
}

// The parts of the file's path were the user's to give, and so stay as they are in another path.
std::string fit_for(Escapes::Use use, const std::string& key, const std::string& value) {
  const Property* property = find_property(key);
  const bool is_path = property != nullptr && property->letter != 0 &&
                       std::string_view("dfitMe").find(property->letter) != std::string_view::npos;
  if (use == Escapes::Use::FileName && (is_path || to_lower(key).starts_with("filename:")))
    return value;
  std::string text = inert_text(value);
  if (use == Escapes::Use::Text) return text;
  const std::string_view syntax = use == Escapes::Use::FileName ? "/\n" : "'\"{}\\@";
  std::ranges::replace_if(
      text, [&](char c) { return syntax.find(c) != std::string_view::npos; }, '_');
  if (use == Escapes::Use::FileName && text.starts_with('.')) text[0] = '_';
  return text;
}

std::optional<std::string> value_of_key(const std::string& key, const Subject& subject) {
  const std::string lower = to_lower(key);
  if (const Property* property = find_property(key)) return property->value(subject);
  const auto& own = subject.picture.properties;
  if (const auto found = own.find(lower); found != own.end()) return found->second;
  if (lower.starts_with("exif:")) {
    if (auto field = exif_value(subject.picture, lower.substr(5))) return field;
  }
  if (lower.ends_with('*')) return texts_starting_with(lower.substr(0, lower.size() - 1), subject);
  for (const auto& [name, text] : named_texts(subject)) {
    if (equal_ignoring_case(name, key)) return text;
  }
  if (auto text = metadata_text(subject.picture.metadata, key)) return text;
  if (const auto defined = subject.settings.defines().text(key)) return std::string(*defined);
  return std::nullopt;
}

}  // namespace

Escapes::Escapes(std::string_view text) : pieces_(1) {
  // A text of blanks alone stays, as in -format " ".
  if (const std::size_t start = text.find_first_not_of(" \t\r\n"); start != text.npos)
    text.remove_prefix(start);
  // After a digit, as in "50%x", a % is only a sign.
  for (bool after_digit = false; !text.empty();) {
    if (text.starts_with("%[")) {
      const std::size_t end = closing_bracket(text.substr(1)) + 1;
      add_key(text.substr(2, end - 2));
      text.remove_prefix(end + 1);
      after_digit = false;
    } else if (text.size() > 1 && text[0] == '%' && !after_digit &&
               std::string_view("% '\"").find(text[1]) == std::string_view::npos) {
      add_key(text.substr(1, 1));
      text.remove_prefix(2);
    } else {
      after_digit = is_digit(text[0]);
      pieces_.back().text += take_plain(text);
    }
  }
}

Escapes Escapes::of_file_name(std::string_view name) {
  Escapes escapes;
  escapes.pieces_.emplace_back();
  for (std::size_t start = 0; (start = name.find("%[filename:")) != std::string_view::npos;) {
    const std::size_t length = closing_bracket(name.substr(start + 1));
    escapes.pieces_.back().text = name.substr(0, start);
    escapes.add_key(name.substr(start + 2, length - 1));
    name.remove_prefix(start + length + 2);
  }
  escapes.pieces_.back().text = name;
  return escapes;
}

void Escapes::add_key(std::string_view key) {
  const std::string_view head = key.substr(0, key.find(':'));
  const std::vector<std::string_view> missing = split(kMissingEscapes, " ");
  if (std::ranges::count(missing, key.size() == 1 ? std::string(key) : to_lower(head)) > 0) {
    fail_unsupported(ErrorCode::Usage, "pixwind does not have the escape {}",
                     key.size() == 1 ? fmt::format("%{}", key) : fmt::format("%[{}]", head));
  }
  pieces_.push_back({std::string(key), true, ComputedEscape::parse(key)});
  pieces_.emplace_back();
}

std::string Escapes::expand(const Subject& subject, Use use) const {
  std::string text;
  for (const Piece& piece : pieces_) {
    const std::optional<std::string> value = piece.computed ? piece.computed->expand(subject)
                                             : piece.is_key ? value_of_key(piece.text, subject)
                                                            : piece.text;
    if (value) {
      text += piece.is_key ? fit_for(use, piece.text, *value) : *value;
    } else {
      subject.settings.files.warn(fmt::format("{}: has no property {}, so its escape gives no text",
                                              subject.picture.name(), quoted_text(piece.text)));
    }
  }
  return text;
}

bool Escapes::names_pictures() const {
  return std::ranges::any_of(pieces_, [](const Piece& piece) {
    return piece.computed && piece.computed->names_pictures();
  });
}

std::string Escapes::help() {
  std::string text;
  std::vector properties(all_properties().begin(), all_properties().end());
  properties.insert(properties.end(), measured_properties().begin(), measured_properties().end());
  for (const Property& property : properties) {
    std::string names;
    if (property.letter != 0) names = fmt::format("%{} ", property.letter);
    if (!property.name.empty()) names += fmt::format("%[{}]", property.name);
    text += fmt::format("  {:<24} {}\n", names, property.summary);
  }
  return text +
         "  %[EXIF:NAME]             an EXIF field; %[EXIF:*] lists them all\n"
         "  %[IPTC:2:N]              an IPTC field\n"
         "  %[dc:rights]             a property of XMP, by its prefix and name\n"
         "  %[profile:icc]           the ICC profile's description\n"
         "  %[fx:EXPRESSION]         a number, in the language of -fx\n"
         "  %[pixel:EXPRESSION]      a colour, as in %[pixel:p{0,0}]; %[hex:] gives its digits\n"
         "  %[KEY]                   a file's text, or what -set or -define gave; %[*] lists them\n"
         "  %% \\n                    a % and a new line";
}

void set_text(Job& job, int first, const Escapes& text,
              const std::function<void(Picture&, std::string)>& take, Escapes::Use use) {
  const auto shared = std::make_shared<const Escapes>(text);
  for (int i = first; i < job.size(); ++i) {
    if (text.names_pictures() && job.size() > 1) {
      job.change(i, [take, now = text.expand(subject_at(job, i), use)](
                        Picture& picture, const Settings&) { take(picture, now); });
      continue;
    }
    job.change(i, [=, &job, count = job.size()](Picture& picture, const Settings& settings) {
      take(picture, shared->expand({picture, settings, job, i, count}, use));
    });
  }
}

std::string describe_list(Job& job, Reading reading, bool keep) {
  const Settings& settings = job.settings;
  if (settings.format || settings.verbose) reading = Reading::Whole;
  if (settings.ping) reading = *settings.ping ? Reading::Header : Reading::Whole;
  const std::optional<Escapes> format(settings.format);
  std::string text;
  for (int i = 0; i < job.size(); ++i) {
    const Subject subject = subject_at(job, i, reading);
    widen_for_border(subject.picture, settings);
    text += format             ? format->expand(subject)
            : settings.verbose ? verbose_description(subject)
                               : identify_line(subject);
    if (!keep && !(format && format->names_pictures())) job.release(i);
  }
  return text;
}

}  // namespace pixwind::ops

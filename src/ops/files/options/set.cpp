#include "base/text.h"
#include "ops/animation/timing.h"
#include "ops/describe/escapes.h"
#include "ops/files/named_metadata.h"
#include "ops/files/picture_type.h"
#include "ops/job/option.h"
#include "ops/tone/colour_models.h"

namespace pixwind::ops {
namespace {

// These keys are no mere text to ImageMagick: each does what its option does.
constexpr std::pair<std::string_view, std::string_view> kKeysOfOptions[] = {
    {"background", "-background"}, {"bordercolor", "-bordercolor"}, {"compose", "-compose"},
    {"compress", "-compress"},     {"density", "-density"},         {"depth", "-depth"},
    {"gravity", "-gravity"},       {"intent", "-intent"},           {"type", "-type"},
    {"units", "-units"},           {"orientation", "-orient"},      {"page", "-repage"}};

void store_property(const std::string& key, Picture& picture, std::string text) {
  if (equal_ignoring_case(key, "comment")) {
    picture.metadata.comment = std::move(text);
    return;
  }
  set_metadata_text(picture.metadata, key, text);
  picture.properties[to_lower(key)] = std::move(text);
}

// Each picture may get a value of its own, as from "%[fx:t==0?200:10]".
Action set_timing(const std::string& key, const std::string& value) {
  const auto apply = [key](Picture& picture, const std::string& text) {
    apply_to_frame(picture, parse_frame_property(key, text));
  };
  if (value.find('%') != value.npos) {
    return [apply, text = Escapes(value)](Job& job) { set_text(job, 0, text, apply); };
  }
  return each_picture([timing = parse_frame_property(key, value)](
                          Picture& picture, const Settings&) { apply_to_frame(picture, timing); });
}

Action parse_set(Words words) {
  const std::string key = to_lower(words[0]);
  if (key == "colorspace") {
    return each_picture(
        [space = parse_keyword(words[1], colour_space_names(), "colour space")](
            Picture& picture, const Settings&) { relabel_colour_space(space, picture); });
  }
  if (key == "profile") return find_option("-profile").parse(words.subspan(1));
  if (key == "delay" || key == "dispose" || key == "loop") return set_timing(key, words[1]);
  for (const auto& [name, option] : kKeysOfOptions) {
    if (key == name) return find_option(option).parse(words.subspan(1));
  }
  const Escapes text(words[1]);
  if (!key.starts_with("option:")) {
    return [=, spelt = words[0]](Job& job) {
      set_text(job, 0, text, std::bind_front(store_property, spelt),
               key.starts_with("filename:") ? Escapes::Use::FileName : Escapes::Use::Text);
    };
  }
  return [=](Job& job) {
    const std::string value = text.expand({job.peek(0), job.settings, job, 0, job.size()});
    const std::array define{key.substr(key.find(':') + 1) + "=" + value};
    find_option("-define").parse(define)(job);
  };
}

Action unset(const std::string& key) {
  return each_picture([key](Picture& picture, const Settings&) {
    picture.properties.erase(key);
    set_metadata_text(picture.metadata, key, "");
    if (key == "comment") picture.metadata.comment.clear();
  });
}

Action parse_comment(Words words) {
  return [given = words[0], text = Escapes(words[0])](Job& job) {
    job.settings.comment = given;
    set_text(job, 0, text, std::bind_front(store_property, "comment"));
  };
}

Action parse_type(Words words) {
  return [&type = parse_choice(words[0], kPictureTypes, "type")](Job& job) {
    job.settings.type = &type;
    const bool names_channels = type.channels > 1 && !type.palette;
    job.settings.files.defines.set("png:keep-channels", names_channels ? "true" : "false");
    convert_to_type(type, job);
  };
}

}  // namespace

void declare_set(Options& options) {
  options.push_back({
      .name = "-set",
      .arguments = "KEY VALUE",
      .summary = "Give the pictures a property",
      .details =
          "VALUE may hold the escapes of -format. KEY is one of:\n"
          "  comment        the comment that is written\n"
          "  colorspace     what the values mean, without converting them\n"
          "  filename:NAME  text for %[filename:NAME] in the name of the output\n"
          "  option:KEY     a -define\n"
          "  page, delay, dispose, density, units, depth, orientation and the like: as "
          "their options\n"
          "  IPTC:2:N       an IPTC field, such as 116, the copyright notice\n"
          "  exif:NAME      Artist, Copyright, DateTime, ImageDescription, Make, Model or "
          "Software\n"
          "  tiff:NAME      a descriptive tag of a TIFF: artist, copyright, document and so on\n"
          "  anything else  text for %[KEY], which a PNG holds",
      .differences = "IPTC and EXIF fields are written, where ImageMagick only notes them.\n"
                     "A text that starts with @ is that text, and not the name of a file to read.",
      .parse = parse_set,
  });
  options.push_back({
      .name = "+set",
      .arguments = "KEY",
      .summary = "Take a property away",
      .call_name = "unset",
      .parse = [](Words words) { return unset(to_lower(words[0])); },
  });
  options.push_back({
      .name = "-comment",
      .arguments = "TEXT",
      .kind = Kind::Both,
      .summary = "Set the comment of the pictures in the list, and of those read later",
      .details = "TEXT may hold the escapes of -format.",
      .parse = parse_comment,
  });
  options.push_back({
      .name = "+comment",
      .kind = Kind::Both,
      .summary = "Undo -comment",
      .parse =
          [](Words) {
            return [](Job& job) {
              job.settings.comment.reset();
              unset("comment")(job);
            };
          },
  });
  options.push_back({
      .name = "-type",
      .arguments = "TYPE",
      .kind = Kind::Both,
      .summary = "Convert to a kind of picture, and write pictures as that kind",
      .details =
          fmt::format("TYPE is one of {}.\nBilevel normalises the gray, and thresholds it at half.",
                      join(names_of(kPictureTypes), ", ")),
      .differences = "ColorSeparationAlpha is refused.",
      .choices = names_of(kPictureTypes),
      .parse = parse_type,
  });
  options.push_back({
      .name = "+type",
      .kind = Kind::Setting,
      .summary = "Write each picture as the kind that it is",
      .parse =
          [](Words) {
            return set([](Settings& settings) {
              settings.type = nullptr;
              settings.files.defines.erase("png:keep-channels");
            });
          },
  });
}

}  // namespace pixwind::ops

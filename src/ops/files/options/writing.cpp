#include "ops/arguments/arguments.h"
#include "ops/job/option.h"

namespace pixwind::ops {
namespace {

Action parse_quality(Words words) {
  const double given = parse_numbers(words[0], "a number from 0 to 100", 1).get(0, 0);
  const int quality = static_cast<int>(in_range(given, 0, 100, "the quality"));
  return set([quality](Settings& s) {
    s.files.quality = quality == 0 ? std::nullopt : std::optional(quality);
  });
}

}  // namespace

void declare_writing(Options& options) {
  options.push_back({
      .name = "-quality",
      .arguments = "N",
      .kind = Kind::Setting,
      .summary = "Set the quality of a JPEG or WebP, or the compression of a PNG",
      .details = "N is 1 to 100; 0 means the default, which for a JPEG is a JPEG input's quality, "
                 "or else 92.\n"
                 "For PNG, its tens digit is the compression level. For WebP, 100 is lossless.",
      .calls =
          [] {
            return Calls{{"{quality}", {integer("quality", "1 to 100, or 0 for the default")}}};
          },
      .parse = parse_quality,
  });
  options.push_back({
      .name = "+quality",
      .kind = Kind::Setting,
      .summary = "Go back to the default quality",
      .parse = [](Words) { return set([](Settings& s) { s.files.quality.reset(); }); },
  });
  options.push_back({
      .name = "-compress",
      .arguments = "METHOD",
      .kind = Kind::Setting,
      .summary = "Choose a TIFF's compression",
      .details =
          "METHOD is None, RLE, LZW, Zip, Fax, Group4 or JPEG. None also makes a PNM plain text.",
      .choices = {"None", "RLE", "LZW", "Zip", "Fax", "Group4", "JPEG"},
      .parse =
          [](Words words) {
            return set([value = codecs::parse_compression(words[0])](Settings& s) {
              s.files.compression = value;
            });
          },
  });
  options.push_back({
      .name = "+compress",
      .kind = Kind::Setting,
      .summary = "Write a TIFF without compression",
      .call_name = "uncompressed",
      .parse =
          [](Words) { return set([](Settings& s) { s.files.compression = Compression::None; }); },
  });
  options.push_back({
      .name = "-sampling-factor",
      .arguments = "FACTOR",
      .kind = Kind::Setting,
      .summary = "Choose a JPEG's chroma subsampling",
      .details = "FACTOR is such as 2x2 or 4:2:0. The default is a JPEG input's; else 4:4:4 from "
                 "quality 90, and\n"
                 "4:2:0 below.",
      .parse =
          [](Words words) {
            return set([value = codecs::parse_subsampling(words[0])](Settings& s) {
              s.files.subsampling = value;
            });
          },
  });
  options.push_back({
      .name = "+sampling-factor",
      .kind = Kind::Setting,
      .summary = "Go back to the default subsampling",
      .parse = [](Words) { return set([](Settings& s) { s.files.subsampling.reset(); }); },
  });
  options.push_back({
      .name = "-interlace",
      .arguments = "SCHEME",
      .kind = Kind::Setting,
      .summary = "Write a progressive JPEG or an interlaced PNG",
      .details = "Plane, Line, Partition and JPEG all do so; None does not.",
      .choices = {"None", "Line", "Plane", "Partition", "JPEG"},
      .parse =
          [](Words words) {
            return set([value = codecs::parse_interlace(words[0])](Settings& s) {
              s.files.interlace = value;
            });
          },
  });
  options.push_back({
      .name = "+interlace",
      .kind = Kind::Setting,
      .summary = "Write a baseline JPEG or a plain PNG",
      .parse = [](Words) { return set([](Settings& s) { s.files.interlace = false; }); },
  });
  options.push_back({
      .name = "-synchronize",
      .kind = Kind::Setting,
      .summary = "Wait until each output is on the disk",
      .details = "A crash of the machine then leaves the old file or the new one, whole.",
      .parse = [](Words) { return set([](Settings& s) { s.files.synchronize = true; }); },
  });
  options.push_back({
      .name = "+synchronize",
      .kind = Kind::Setting,
      .summary = "Leave it to the system when outputs reach the disk",
      .parse = [](Words) { return set([](Settings& s) { s.files.synchronize = false; }); },
  });
  options.push_back({
      .name = "-endian",
      .arguments = "ORDER",
      .kind = Kind::Setting,
      .summary = "Choose the byte order of raw samples",
      .details = "ORDER is LSB or MSB.",
      .choices = {"LSB", "MSB"},
      .parse =
          [](Words words) {
            constexpr std::array<std::string_view, 2> kOrders{"LSB", "MSB"};
            return set([big = parse_keyword(words[0], kOrders, "byte order") == 1](Settings& s) {
              s.files.big_endian = big;
            });
          },
  });
  options.push_back({
      .name = "+endian",
      .kind = Kind::Setting,
      .summary = "Go back to each format's own byte order",
      .parse = [](Words) { return set([](Settings& s) { s.files.big_endian.reset(); }); },
  });
  options.push_back({
      .name = "-adjoin",
      .kind = Kind::Setting,
      .summary = "Write all pictures into one file, where the format can",
      .parse = [](Words) { return set([](Settings& s) { s.files.adjoin = true; }); },
  });
  options.push_back({
      .name = "+adjoin",
      .kind = Kind::Setting,
      .summary = "Write each picture into a file of its own",
      .call_name = "separate_files",
      .parse = [](Words) { return set([](Settings& s) { s.files.adjoin = false; }); },
  });
  options.push_back({
      .name = "-scene",
      .arguments = "N",
      .kind = Kind::Setting,
      .summary = "Number the output files from N",
      .calls =
          [] {
            return Calls{{"{number}", {integer("number", "Of the first file")}}};
          },
      .parse =
          [](Words words) {
            return set([value = parse_integer(words[0], 0, 1'000'000'000)](Settings& s) {
              s.files.first_number = value;
            });
          },
  });
}

}  // namespace pixwind::ops

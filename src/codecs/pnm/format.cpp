#include "codecs/pnm/format.h"

namespace pixwind::codecs {
namespace {

// `kinds` are the characters that may follow the P.
bool is_pnm(std::string_view head, std::string_view kinds) {
  return head.size() >= 3 && head[0] == 'P' && kinds.find(head[1]) != head.npos &&
         std::string_view(" \t\r\n#").find(head[2]) != head.npos;
}

template <FileFormat kKind>
Layout pnm_layout(const PictureInfo& picture, std::string_view variant,
                  const FileSettings& /*settings*/) {
  const Layout& own = picture.layout;
  if (variant == "pnm") {
    return is_bilevel(picture) ? bilevel_layout(picture)
                               : integer_layout(picture, own.colour_channels());
  }
  switch (kKind) {
    case FileFormat::Pbm: return bilevel_layout(picture);
    case FileFormat::Pgm: return integer_layout(picture, 1);
    case FileFormat::Ppm: return integer_layout(picture, 3);
    case FileFormat::Pfm: return {own.width, own.height, own.colour_channels(), SampleType::F32};
    default: return integer_layout(picture, own.channels);
  }
}

std::string_view pbm_type_name(const TypeClues& clues) {
  return clues.gray && clues.one_bit ? "Bilevel" : gray_type_name(clues);
}

}  // namespace

const Format kPbmFormat{
    .id = FileFormat::Pbm,
    .name = "PBM",
    .words = "pbm",
    .reads = "Plain and binary, several pictures",
    .writes = "The same",
    .holds = {.pages = true, .deepest = 1, .comment = true},
    .habits = {.type_name = pbm_type_name},
    .recognise = [](std::string_view head) { return is_pnm(head, "14"); },
    .scan = scan_pnm,
    .layout = pnm_layout<FileFormat::Pbm>,
    .write = write_pnm,
};

const Format kPgmFormat{
    .id = FileFormat::Pgm,
    .name = "PGM",
    .words = "pgm",
    .reads = "Plain and binary, any largest value, several pictures",
    .writes = "The same",
    .holds = {.pages = true, .deepest = 16, .comment = true},
    .recognise = [](std::string_view head) { return is_pnm(head, "25"); },
    .scan = scan_pnm,
    .layout = pnm_layout<FileFormat::Pgm>,
    .write = write_pnm,
};

const Format kPpmFormat{
    .id = FileFormat::Ppm,
    .name = "PPM",
    .words = "ppm pnm",
    .reads = "Plain and binary, any largest value, several pictures",
    .writes = "The same; `pnm` picks PBM, PGM or PPM",
    .holds = {.pages = true, .deepest = 16, .comment = true},
    .recognise = [](std::string_view head) { return is_pnm(head, "36"); },
    .scan = scan_pnm,
    .layout = pnm_layout<FileFormat::Ppm>,
    .write = write_pnm,
};

const Format kPamFormat{
    .id = FileFormat::Pam,
    .name = "PAM",
    .words = "pam",
    .reads = "Gray, RGB or CMYK, with or without alpha; several pictures",
    .writes = "Gray or RGB, with or without alpha",
    .holds = {.pages = true, .alpha = true, .deepest = 16, .comment = true},
    .habits = {.type_name = full_type_name},
    .recognise = [](std::string_view head) { return is_pnm(head, "7"); },
    .scan = scan_pnm,
    .layout = pnm_layout<FileFormat::Pam>,
    .write = write_pnm,
};

const Format kPfmFormat{
    .id = FileFormat::Pfm,
    .name = "PFM",
    .words = "pfm",
    .reads = "Gray or RGB floats, several pictures",
    .writes = "The same",
    .holds = {.pages = true, .deepest = 32},
    .recognise = [](std::string_view head) { return is_pnm(head, "Ff"); },
    .scan = scan_pnm,
    .layout = pnm_layout<FileFormat::Pfm>,
    .write = write_pnm,
};

}  // namespace pixwind::codecs

#include "codecs/specimens/pictures.h"
#include "command_line.h"
#include "fuzz/targets/targets.h"
#include "ops/job/command.h"

namespace pixwind::fuzz {
namespace {

bool run_command_line(ByteSpan input) {
  return accepts([&] {
    const std::vector<std::string> words = ops::split_words(codecs::text_of(input));
    if (words.empty() || is_read_while_parsing(words)) fail_usage("not a line for the fuzzer");
    const cli::CommandLine line =
        cli::parse_command_line(words, [](const std::string& name) { return std::vector{name}; });
    if (!line.lacks.empty()) fail_usage("{}", line.lacks[0]);
    const bool takes_files = line.task == cli::Task::Mogrify || line.task == cli::Task::Identify;
    expect(!takes_files || !line.files.empty(), "mogrify and identify have a file");
  });
}

std::vector<Bytes> command_line_seeds() {
  std::vector<Bytes> seeds;
  for (const char* text :
       {"pixwind --device=cpu --threads 2 a.jpg -resize 50% ( +clone ) --explain=json -- -b.png",
        "/bin/convert -strip -quality 85% 'a.jpg[0]' JPG:-",
        "magick mogrify -path out -format .png -thumbnail 9 a.jpg -flip b.jpg",
        "identify --json -ping a.png -format '%w %[EXIF:Make]' b.png",
        "pixwind compare -metric AE -fuzz 1% a.png b.png null:",
        "composite -dissolve 30 -geometry 9x9+1-1 a.png b.png c.png", "pixwind devices --json",
        "pixwind -read -a.png -flip --save-pipeline p.json", "pixwind -resize --help",
        "magick -list format", "identify -version"}) {
    seeds.push_back(codecs::specimens::bytes_from(text));
  }
  return seeds;
}

}  // namespace

const Target kCommandLines{"command_lines", run_command_line, command_line_seeds};

}  // namespace pixwind::fuzz

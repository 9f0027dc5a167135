#include <deque>

#include "api/run.h"
#include "codecs/specimens/pictures.h"
#include "fuzz/targets/targets.h"
#include "ops/describe/escapes.h"
#include "ops/job/command.h"

namespace pixwind::fuzz {
namespace {

bool touches_a_file(const ops::Command& command) {
  if (command.option == nullptr) return !command.words[0].starts_with("xc:");
  const std::string_view name = command.option->name;
  return command.option->arguments == "FILE" || name == "-print" || name == "-identify";
}

/// The options are lowered to a plan, and a small one is computed. No file is opened.
bool run_options(ByteSpan input) {
  const Limits limits{
      .width = 3000, .height = 3000, .kernel_cells = 3000, .pages = 40, .memory_bytes = 64 << 20};
  const codecs::specimens::Picture picture =
      codecs::specimens::smooth_picture(13, 7, 1 + static_cast<int>(input.size() % 4));
  const RunOptions options{.device = "cpu", .threads = 1};
  Run run(options);
  ops::Job& job = run.job();
  job.settings.files.limits = limits;
  job.add(Band::borrow(picture.view()), {});
  return accepts([&] {
    const std::vector<std::string> words = ops::split_words(codecs::text_of(input));
    if (is_read_while_parsing(words)) fail_usage("the options name a file");
    std::deque<ops::Command> commands;
    std::vector<const ops::Command*> kept;
    for (ops::Words rest = words; !rest.empty();) {
      const ops::Command& command = commands.emplace_back(ops::take_command(rest));
      const bool lifts_limits = command.option != nullptr && command.option->name == "-limit";
      if (!touches_a_file(command) && !lifts_limits) kept.push_back(&command);
    }
    ops::apply_commands(kept, job);
    if (job.size() == 0) return;
    if (job.settings.format) ops::describe_list(job, ops::Reading::Whole, true);
    // Only as much computing as keeps the fuzzer quick.
    job.list().resize(1);
    const Layout& layout = job.picture(0).layout();
    if (layout.width * layout.height <= 2000 && job.picture(0).node->chain_length < 40)
      run.to_image();
  });
}

std::vector<Bytes> option_seeds() {
  std::vector<Bytes> seeds;
  for (const char* text :
       {"-resize 50x40%^ -thumbnail 9x9> -sample 200@ -scale 3:2 -resize 20x10!",
        "-filter Kaiser -define filter:lobes=4 -define filter:blur=0.9 -resize 31",
        "-define filter:b=0.3 -define filter:window=Jinc -define filter:support=2 -resize x3",
        "-channel RG,sync -unsharp 0x1+0.5+0.05 -sharpen 2x1 -gaussian-blur 0x2",
        "-background 'rgba(1,2,3%,0.5)' -virtual-pixel Background -blur 0x12 -background #1234",
        "-function Sinusoid 3,-90 -modulate 110,140,90 -level 5%,90%,1.2 -evaluate pow 2 -equalize",
        "-seed 4 +noise Poisson -despeckle -wavelet-denoise 5% -contrast-stretch 1%x2% -auto-level",
        "-motion-blur 0x2+30 -rotational-blur 20 -local-contrast 90x30 -colorspace LinearGray",
        "-density 30x20 -units PixelsPerInch -resample 40 +profile '!icc,*' -auto-orient",
        ("-virtual-pixel Tile -bias 50% -define convolve:scale=2!,10% -convolve "
         "1,2,1,0,0,0,-1,-2,-1"),
        "-morphology Correlate:2 '3x2+0+1>: 1,nan,- 2,3,4; 3@: 1,0,0 0,1,0 0,0,0'",
        "-morphology Convolve 'Gaussian:0x1;DoG:0,1,2;LoG:0x1;Comet:0x2+90;Blur:0x1,90'",
        "-gravity south-east -crop 60%x50%+1-2! -repage 9x9+1+1 -extent 4:3# -shave 1 -trim",
        "-crop 3x2+1+1@ -delete 0,2--2 -swap 0,-1 -reverse +append -bordercolor gray50 -border 2x",
        "( +clone -flop ) ( -clone 0-1 -evaluate-sequence median ) -geometry 5x5+1+1 -composite",
        "-size 4x3 'xc:rgb(1 2 3 / 50%)' xc:#abcd[2x2] -page +2-1 -compose Multiply -mosaic",
        "-separate -insert 0 -combine -alpha shape -fuzz 5% -type Grayscale -transverse -flatten",
        "-set a '%w%%' -comment '%[a]&lt;' -format '%c %[EXIF:*] %@ %g %r %[opaque] 5%x'",
        "-morphology Convolve 'Sobel:90;Laplacian:3;FreiChen:45;Disk:2.5'",
        "-morphology Convolve 'Binomial:2;Rectangle:3x2'"}) {
    seeds.push_back(codecs::specimens::bytes_from(text));
  }
  // Every option that takes one of these arguments, so that a new one is reached unasked.
  for (const ops::Option& option : ops::all_options()) {
    for (const char* arguments : {"", " 2", " 3x2+1+1", " None"}) {
      Bytes seed = codecs::specimens::bytes_from(std::string(option.name) + arguments);
      if (!run_options(seed)) continue;
      seeds.push_back(std::move(seed));
      break;
    }
  }
  return seeds;
}

}  // namespace

const Target kOptions{"options", run_options, option_seeds};

}  // namespace pixwind::fuzz

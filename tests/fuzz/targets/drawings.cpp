#include "api/run.h"
#include "codecs/specimens/pictures.h"
#include "fuzz/targets/targets.h"
#include "ops/draw/drawing.h"

namespace pixwind::fuzz {
namespace {

/// The drawing is parsed, and drawn on a small picture that also stands in for its images.
bool run_drawing(ByteSpan input) {
  const codecs::specimens::Picture pixels =
      codecs::specimens::smooth_picture(23, 17, 1 + static_cast<int>(input.size() % 4));
  const RunOptions options{.device = "cpu", .threads = 1};
  Run run(options);
  ops::Job& job = run.job();
  job.settings.files.limits = {.width = 300, .height = 300, .memory_bytes = 64 << 20};
  job.add(Band::borrow(pixels.view()), {});
  return accepts([&] {
    const ops::draw::Drawing drawing(codecs::text_of(input));
    drawing.draw_on(ops::subject_at(job, 0),
                    std::vector(drawing.image_names().size(), job.peek(0)));
    const Layout drawn = run.to_image().layout();
    expect(drawn.width == 23 && drawn.height == 17, "a drawing keeps the picture's size");
  });
}

std::vector<Bytes> drawing_seeds() {
  std::vector<Bytes> seeds;
  for (const char* text :
       {"fill red stroke '#00f8' rectangle 1,1 9,9 roundrectangle 2,2 20,15 4,3 point 3,3",
        "fill-rule nonzero polygon 1,1 20,3 5,15 18,16 circle 9,9 9,2 ellipse 9,9 8,4 30,300",
        "stroke gray stroke-width 3 stroke-dasharray 2 1 stroke-dashoffset 1 arc 1,1 20,15 0,200",
        "stroke-linecap round stroke-linejoin bevel stroke red bezier 0,0 9,20 12,-4 20,9 3,3",
        "path 'M1,1 L9,2 h3 v4 c1,1 2,2 3,1 s1,1 2,2 Q1,9 4,9 t2,2 A5,3 20 1,0 3,3 z m1,1 2,2'",
        "push graphic-context translate 3,4 rotate 30 scale 2,1 line 0,0 5,5 pop graphic-context",
        "skewX 9 affine 1,0.2,0,1,2,2 opacity 50% polyline 0,0 5,9 9,0",
        "# a comment\nstroke-antialias 0 circle 5,5 5,9",
        "font-size 9 gravity center kerning 1 decorate underline text 1,2 'a\\'b %w\\nc'",
        "text-anchor end text-undercolor rgb(1, 2, 3) font-weight bold text 20,12 {fi \xd7\x90}",
        "fill none color 2,2 floodfill alpha 3,3 replace border-color red color 1,1 filltoborder",
        "gravity southeast image multiply 1,2 9,7 'a.png' image over 0,0 0,0 b.png"}) {
    seeds.push_back(codecs::specimens::bytes_from(text));
  }
  return seeds;
}

}  // namespace

const Target kDrawings{"drawings", run_drawing, drawing_seeds};

}  // namespace pixwind::fuzz

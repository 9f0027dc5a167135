// Works on the program's own pixels, keeps them on a device between two pipelines, and writes the
// result to the standard output:  in_memory > disc.png

#include <pixwind/pixwind.h>

#include <cmath>
#include <cstdint>
#include <iostream>
#include <vector>

int main() try {
  constexpr int kSide = 256;
  std::vector<std::uint8_t> pixels;
  for (int y = 0; y < kSide; ++y) {
    for (int x = 0; x < kSide; ++x) pixels.push_back(std::hypot(x - 128, y - 128) < 80 ? 255 : 0);
  }
  const pixwind::MutableImageView view(pixels.data(), {kSide, kSide, 1});

  const auto disc = pixwind::DeviceImage::upload(view);
  const pixwind::DeviceImage soft = pixwind::Pipeline().blur(6.0).run(disc);
  pixwind::Pipeline().compose("Difference").composite().run_to_view({disc, soft}, view);

  pixwind::Pipeline().run_to_stream({view}, std::cout, "png");
} catch (const pixwind::Error& error) {
  std::cerr << "in_memory: " << error.what() << '\n';
  return 1;
}

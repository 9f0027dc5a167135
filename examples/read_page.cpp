// Cleans a scan in memory, hands it to Tesseract, and prints its text:  read_page scan.png

#include <tesseract/baseapi.h>

#include <cmath>
#include <iostream>
#include <memory>

#include "pixwind/pixwind.h"

int main(int argc, char** argv) try {
  if (argc != 2) {
    std::cerr << "usage: read_page SCAN\n";
    return 2;
  }
  const pixwind::Image page = pixwind::Pipeline("-clean-page").run(pixwind::read_image(argv[1]));

  tesseract::TessBaseAPI reader;
  if (reader.Init(nullptr, "eng") != 0) return 1;

  // The page is gray or packed bits. Tesseract takes both as they are, the bits as 0 bytes a pixel.
  const pixwind::ImageView view = page.view();
  reader.SetImage(reinterpret_cast<const unsigned char*>(view.data), view.layout.width,
                  view.layout.height, pixwind::sample_bits(view.layout.type) / 8,
                  static_cast<int>(view.stride_bytes));
  if (const auto& resolution = page.metadata().resolution) {
    const bool metric = resolution->unit == pixwind::ResolutionUnit::PerCentimetre;
    reader.SetSourceResolution(static_cast<int>(std::lround(resolution->y * (metric ? 2.54 : 1))));
  }
  const std::unique_ptr<char[]> text(reader.GetUTF8Text());
  if (!text) return 1;
  std::cout << text.get();
  return 0;
} catch (const std::exception& error) {
  std::cerr << "read_page: " << error.what() << '\n';
  return 1;
}

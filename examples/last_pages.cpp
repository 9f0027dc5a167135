// Runs a saved pipeline on the last two pages of a file, showing its progress, and gives up after a
// minute:  last_pages pipeline.json scans.tif out.tif

#include <pixwind/pixwind.h>

#include <algorithm>
#include <chrono>
#include <iostream>

int main(int argc, char** argv) try {
  if (argc != 4) {
    std::cerr << "usage: last_pages PIPELINE INPUT OUTPUT\n";
    return 2;
  }
  const pixwind::Pages pages(argv[2]);
  pixwind::Inputs last;
  for (int i = std::max(pages.size() - 2, 0); i < pages.size(); ++i) last.push_back(pages[i]);

  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  pixwind::RunOptions options;
  options.should_cancel = [&] { return std::chrono::steady_clock::now() > deadline; };
  options.on_progress = [](const pixwind::Progress& progress) {
    std::cout << progress.pictures_done << " of " << progress.pictures << " pages\n";
  };
  pixwind::Pipeline::load(argv[1]).run_to_file(last, argv[3], options);
} catch (const pixwind::Error& error) {
  std::cerr << "last_pages: " << error.what() << '\n';
  return 1;
}

// Makes a sharp thumbnail, from file to file:  thumbnail photo.jpg small.jpg

#include <pixwind/pixwind.h>

#include <iostream>

int main(int argc, char** argv) try {
  if (argc != 3) {
    std::cerr << "usage: thumbnail INPUT OUTPUT\n";
    return 2;
  }
  const pixwind::Pipeline thumb = pixwind::Pipeline().resize("25%").unsharp(1.0).quality(85);
  thumb.run(argv[1], argv[2]);
  std::cout << thumb.to_string() << '\n';
} catch (const pixwind::Error& error) {
  std::cerr << "thumbnail: " << error.what() << '\n';
  return 1;
}

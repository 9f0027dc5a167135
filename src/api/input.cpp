#include "api/input.h"

#include <istream>

#include "base/fail.h"
#include "codecs/borrowed_input.h"
#include "core/watch.h"
#include "ops/files/inputs.h"
#include "pixwind/device_image.h"
#include "platform/descriptor.h"

namespace pixwind {
namespace {

using Pixels = detail::InputState::Pixels;

// Through the stream's buffer, since the caller may have asked for an exception at its end.
std::vector<std::uint8_t> read_to_end(std::istream& stream, const std::string& name,
                                      const Limits& limits) try {
  constexpr std::streamsize kBlock = 64 << 10;
  if (!stream) fail(ErrorCode::Io, "{}: cannot read: the stream has failed, or is not open", name);
  std::vector<std::uint8_t> contents;
  for (std::streamsize got = 1; got > 0;) {
    check_cancelled();
    const std::size_t size = contents.size();
    limits.check_memory(static_cast<std::int64_t>(size), name);
    contents.resize(size + kBlock);
    got = stream.rdbuf()->sgetn(reinterpret_cast<char*>(&contents[size]), kBlock);
    contents.resize(size + got);
  }
  return contents;
} catch (const std::ios_base::failure& failure) {
  fail(ErrorCode::Io, "{}: cannot read: {}", name, failure.code().message());
}

Pixels borrowed(const ImageView& view, Metadata metadata) {
  check_view(view, "input");
  return {Band::borrow(view), std::move(metadata)};
}

Pixels shared(Image image) {
  Pixels pixels = borrowed(image.view(), std::move(image.metadata()));
  pixels.whole.owner = std::make_shared<Image>(std::move(image));
  return pixels;
}

}  // namespace

void check_view(const ImageView& view, std::string_view name) {
  check_layout(view.layout);
  const int alignment = sample_bytes(view.layout.type);
  if (view.data == nullptr) fail_usage("the {} view has no data", name);
  if (view.layout.height > 1 && std::abs(view.stride_bytes) < view.layout.row_bytes()) {
    fail_usage("the {} view's stride of {} bytes is shorter than its rows of {}", name,
               view.stride_bytes, view.layout.row_bytes());
  }
  if (reinterpret_cast<std::uintptr_t>(view.data) % alignment != 0 ||
      view.stride_bytes % alignment != 0) {
    fail_usage("the {} view's rows are not aligned to its {}-byte samples", name, alignment);
  }
}

std::shared_ptr<Source> detail::InputState::add_to(ops::Job& job) const {
  if (const Pixels* given = pixels()) return job.add(given->whole, given->metadata);
  if (const auto* name = std::get_if<std::string>(&source)) {
    ops::read_input(*name, job);
    return nullptr;
  }
  const codecs::FileSettings settings = ops::settings_for_reading(job.settings);
  const auto* file = std::get_if<Encoded>(&source);
  ops::add_pictures(file != nullptr
                        ? codecs::open_borrowed_pictures(file->contents, file->name, settings)
                        : open(settings),
                    job);
  return nullptr;
}

std::vector<codecs::InputPicture> detail::InputState::open(
    const codecs::FileSettings& settings) const {
  if (pixels() != nullptr) fail_usage("expected a file, its bytes or a stream, and not pixels");
  if (const auto* file = std::get_if<Encoded>(&source)) {
    return codecs::open_memory_pictures({file->contents.begin(), file->contents.end()}, file->name,
                                        settings);
  }
  const auto* name = std::get_if<std::string>(&source);
  return name != nullptr ? codecs::open_pictures(*name, settings)
                         : std::get<Opener>(source)(settings);
}

Input::Input(detail::InputState state)
    : state_(std::make_shared<const detail::InputState>(std::move(state))) {}

Input::Input(std::string name) : Input(detail::InputState{std::move(name)}) {}

Input::Input(const char* name) : Input(std::string(name != nullptr ? name : "")) {}

Input::Input(const ImageView& view, Metadata metadata)
    : Input(detail::InputState{borrowed(view, std::move(metadata))}) {}

Input::Input(const MutableImageView& view, Metadata metadata)
    : Input(ImageView(view), std::move(metadata)) {}

Input::Input(Image image) : Input(detail::InputState{shared(std::move(image))}) {}

Input::Input(const DeviceImage& image) {
  if (!image.pixels_) fail_usage("the DeviceImage is empty");
  const std::shared_ptr<const Band> whole = std::static_pointer_cast<const Band>(image.pixels_);
  Pixels pixels{*whole, image.metadata_, image.device_};
  // Through the picture, so that only the picture ever frees the device's memory.
  if (whole->device) pixels.whole.device = {whole, whole->device.get()};
  *this = Input(detail::InputState{std::move(pixels)});
}

Input Input::from_bytes(std::span<const std::uint8_t> contents, std::string name) {
  return Input(detail::InputState{detail::InputState::Encoded{contents, std::move(name)}});
}

Input Input::from_stream(std::istream& stream, std::string name) {
  return Input(detail::InputState{[&stream, name = std::move(name)](const auto& settings) {
    return codecs::open_memory_pictures(read_to_end(stream, io::printable(name), settings.limits),
                                        name, settings);
  }});
}

}  // namespace pixwind

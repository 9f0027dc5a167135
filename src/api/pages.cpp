#include "pixwind/pages.h"

#include <mutex>

#include "api/input.h"
#include "base/fail.h"
#include "choice/devices.h"
#include "pixwind/pipeline.h"

namespace pixwind {

/// The pictures here are never read: each request gets a duplicate.
struct Pages::State {
  std::vector<codecs::InputPicture> pictures;

  const codecs::InputPicture& at(int index) const {
    if (index < 0 || index >= std::ssize(pictures)) {
      fail_usage("there is no page {}: expected 0 to {}", index, pictures.size() - 1);
    }
    return pictures[index];
  }
};

Pages::Pages(const Input& file, std::function<void(const std::string&)> on_warning) {
  codecs::FileSettings settings{.threads = choice::choose_threads(0)};
  if (on_warning) {
    settings.warn = [mutex = std::make_shared<std::mutex>(),
                     warn = std::move(on_warning)](const std::string& text) {
      const std::lock_guard lock(*mutex);
      warn(text);
    };
  }
  state_ = std::make_shared<const State>(State{file.state_->open(settings)});
}

int Pages::size() const {
  return static_cast<int>(state_->pictures.size());
}

const Layout& Pages::layout(int index) const {
  return state_->at(index).rows->info().layout;
}

const Metadata& Pages::metadata(int index) const {
  return state_->at(index).rows->info().metadata;
}

Image Pages::read(int index, const RunOptions& options) const {
  return read_input((*this)[index], options);
}

Input Pages::operator[](int index) const {
  const std::shared_ptr<const codecs::InputPicture> page(state_, &state_->at(index));
  return Input(detail::InputState{[page](const codecs::FileSettings&) {
    std::vector<codecs::InputPicture> pictures;
    pictures.push_back({page->rows->duplicate(), page->stored});
    return pictures;
  }});
}

}  // namespace pixwind

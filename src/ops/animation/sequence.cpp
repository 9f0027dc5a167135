#include "ops/animation/sequence.h"

#include "core/watch.h"

namespace pixwind::ops {
namespace {

class FrameSequence {
 public:
  FrameSequence(Job& job, std::unique_ptr<FrameStep> step)
      : job_(job), results_(job.size()), take_(job.take_list()), step_(std::move(step)) {}

  /// The place of a result. Nobody will ask for one whose place has been let go.
  std::shared_ptr<std::optional<Picture>> reserve(int index) {
    auto place = std::make_shared<std::optional<Picture>>();
    results_[index] = place;
    return place;
  }

  void make_up_to(int index, const Settings& settings) try {
    if (failure_) std::rethrow_exception(failure_);
    for (; made_ <= index; ++made_) {
      check_cancelled();
      Picture picture = next_ ? std::move(*next_) : take_(made_);
      next_ = made_ + 1 < std::ssize(results_) ? std::optional(take_(made_ + 1)) : std::nullopt;
      step_->apply(picture, next_ ? &*next_ : nullptr, settings);
      const auto place = results_[made_].lock();
      if (!place) continue;
      // One that has to wait goes under the memory limit.
      const auto* input = std::get_if<plan::Input>(&picture.node->primitive);
      if (made_ < index && (input == nullptr || !input->source->stream)) {
        picture.node = plan::input(
            job_.evaluator().fetch(plan::stored_as(picture.node, picture.layout().type), {}));
      }
      *place = std::move(picture);
    }
  } catch (...) {
    failure_ = std::current_exception();
    throw;
  }

 private:
  const Job& job_;
  std::vector<std::weak_ptr<std::optional<Picture>>> results_;
  const std::function<Picture(int)> take_;
  const std::unique_ptr<FrameStep> step_;
  int made_ = 0;
  std::optional<Picture> next_;
  std::exception_ptr failure_;
};

}  // namespace

void apply_in_order(Job& job, std::unique_ptr<FrameStep> step) {
  const int count = job.size();
  const auto sequence = std::make_shared<FrameSequence>(job, std::move(step));
  for (int index = 0; index < count; ++index) {
    job.add_deferred([=, place = sequence->reserve(index)](const Settings& settings) {
      if (!*place) sequence->make_up_to(index, settings);
      return std::move(**place);
    });
  }
}

Band host_pixels(const Picture& picture, int channels, SampleType type, const Job& job,
                 std::string_view purpose) {
  const Layout layout{picture.layout().width, picture.layout().height, channels, type};
  return job.evaluator().fetch(result_pixels(picture, layout), purpose);
}

}  // namespace pixwind::ops

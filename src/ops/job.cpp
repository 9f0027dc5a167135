#include "ops/job.h"

#include "core/fail.h"

namespace pixwind::ops {

Job::Job(std::function<plan::Evaluator&()> evaluator,
         std::function<void(const std::string&)> on_warning)
    : evaluator_(std::move(evaluator)), on_warning_(std::move(on_warning)) {
  settings.files.warn = [this](const std::string& message) { warn(message); };
}

void Job::add(std::unique_ptr<RowSource> stream) {
  const PictureInfo info = stream->info();
  add(std::make_shared<Source>(Source{.stream = std::move(stream)}), info);
}

void Job::add(const Band& whole, const Metadata& metadata) {
  const Layout& layout = whole.view.layout;
  add(std::make_shared<Source>(Source{.whole = whole}),
      {layout, 8 * sample_bytes(layout.type), metadata});
}

void Job::add(std::shared_ptr<Source> source, const PictureInfo& info) {
  Picture picture{.node = plan::input(std::move(source), info.layout),
                  .depth = info.depth,
                  .metadata = info.metadata,
                  .orientation = info.metadata.orientation};
  apply_resolution(picture, settings);
  entries_.push_back({std::move(picture), changes_.size()});
}

void Job::for_each(Change change) {
  if (!entries_.empty()) changes_.push_back({std::move(change), settings, subject});
}

Picture& Job::picture(int index) {
  Entry& entry = entries_[index];
  while (entry.next_change < changes_.size()) {
    const Pending& pending = changes_[entry.next_change++];
    try {
      widen_for_border(entry.picture, pending.settings);
      pending.change(entry.picture, pending.settings);
    } catch (const Error& error) {
      blame(pending.subject, error);
    }
  }
  return entry.picture;
}

void Job::regard_warnings() {
  const std::lock_guard lock(warning_mutex_);
  warnings_are_errors_ = true;
  if (first_warning_) throw Error(ErrorCode::Format, *first_warning_);
}

void Job::warn(const std::string& message) {
  const std::lock_guard lock(warning_mutex_);
  if (warnings_are_errors_) throw Error(ErrorCode::Format, message);
  if (!first_warning_) first_warning_ = message;
  if (on_warning_) on_warning_(message);
}

void blame(const std::string& subject, const Error& error) {
  fail(error.code(), "{}: {}", subject, error.what());
}

}  // namespace pixwind::ops

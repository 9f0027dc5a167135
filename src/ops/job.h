#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "ops/picture.h"
#include "pixwind/error.h"
#include "plan/evaluator.h"

namespace pixwind::ops {

/// The state that a command works on, from left to right: the list of pictures and the settings.
///
/// Changes to a picture wait until it is asked for. An operator may have to read its pixels, and so
/// a file's thousands of pages are worked through, and held in memory, one at a time.
class Job {
 public:
  using Change = std::function<void(Picture&, const Settings&)>;

  /// `evaluator` is called only when an operator needs pixels. Either function may be empty.
  explicit Job(std::function<plan::Evaluator&()> evaluator = {},
               std::function<void(const std::string&)> on_warning = {});
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;

  void add(std::unique_ptr<RowSource> stream);
  void add(const Band& whole, const Metadata& metadata);

  int size() const { return static_cast<int>(entries_.size()); }

  /// Changes every picture now in the list, under the settings as they are now.
  void for_each(Change change);

  /// With all its changes made.
  Picture& picture(int index);

  /// Frees a picture that will not be asked for again.
  void release(int index) { entries_[index] = {}; }

  plan::Evaluator& evaluator() const { return evaluator_(); }

  /// From now on a warning is an error; so is one that was already given.
  void regard_warnings();

  Settings settings;

  /// The option being applied, as errors name it.
  std::string subject;

 private:
  struct Pending {
    Change change;
    Settings settings;
    std::string subject;
  };

  struct Entry {
    Picture picture;
    std::size_t next_change = 0;
  };

  void add(std::shared_ptr<Source> source, const PictureInfo& info);
  void warn(const std::string& message);

  std::function<plan::Evaluator&()> evaluator_;
  std::vector<Entry> entries_;
  std::vector<Pending> changes_;

  std::mutex warning_mutex_;
  std::function<void(const std::string&)> on_warning_;
  std::optional<std::string> first_warning_;
  bool warnings_are_errors_ = false;
};

/// Throws `error` again, with `subject` before its message.
[[noreturn]] void blame(const std::string& subject, const Error& error);

}  // namespace pixwind::ops

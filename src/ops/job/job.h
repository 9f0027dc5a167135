#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "ops/job/picture.h"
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

  /// Makes one picture of several, which it may move from.
  using Merge = std::function<Picture(std::vector<Picture>&, const Settings&)>;

  /// Gives a change for each picture that is to be made of this one.
  using Split = std::function<std::vector<Change>(const Picture&, const Settings&)>;

  /// A picture with the changes that wait for it. It is in one list only; clone() makes another.
  struct Entry;
  using List = std::vector<std::shared_ptr<Entry>>;

  /// `evaluator` is called only when an operator needs pixels. Either function may be empty.
  explicit Job(std::function<plan::Evaluator&()> evaluator = {},
               std::function<void(const std::string&)> on_warning = {});
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;

  /// Puts a picture at the end of the list, under the settings for reading.
  void add(Picture picture);

  /// The same, for pixels that are held whole. Returns their place in the plan.
  std::shared_ptr<Source> add(const Band& whole, const Metadata& metadata);

  int size() const { return static_cast<int>(list_.size()); }

  /// Changes every picture now in the list, under the settings as they are now.
  void for_each(Change change);

  /// The same, for one picture.
  void change(int index, Change change);

  /// Replaces the last `count` pictures by one. It waits as a change does, but fails at once if the
  /// list is too short.
  void merge_last(int count, Merge merge);

  /// Replaces each picture by several. Their number depends on it, so its changes are made now.
  void split_each(const Split& split);

  /// Empties the list, for an operator whose results each depend on several pictures. The function
  /// gives the picture that had an index, once, with its changes made.
  std::function<Picture(int index)> take_list();

  /// Puts a picture at the end of the list that is made when it is first asked for. No two such
  /// pictures are made at once.
  void add_deferred(std::function<Picture(const Settings&)> make);

  /// The list inside the innermost parentheses, to be reordered or shortened at will.
  List& list() { return list_; }

  /// The list outside those parentheses, or the only one.
  List& outer_list() { return levels_.empty() ? list_ : levels_.back().list; }

  static std::shared_ptr<Entry> clone(std::shared_ptr<Entry>& entry);

  void open_parenthesis();
  void close_parenthesis();

  /// With all its changes made, and ready to be computed. Threads may ask for different pictures at
  /// once; those that descend from clones then take turns.
  Picture& picture(int index);

  /// The same, for a caller that computes nothing, or only through evaluator().
  Picture& peek(int index) { return resolve(*list_[index]); }

  /// Whether any may be a frame of an animation, which is decoded from the one before it.
  bool has_frames() const { return has_frames_; }

  /// Of the pictures that were added.
  std::int64_t largest_input_bytes() const { return largest_input_bytes_; }

  /// Frees a picture that will not be asked for again.
  void release(int index) { list_[index].reset(); }

  /// A file's rows can be read only once, so this first holds those that clones share.
  plan::Evaluator& evaluator() const;

  /// From now on a warning is an error; so is one that was already given.
  void regard_warnings();

  /// From now on warnings are not passed on.
  void silence_warnings();

  /// Passes on advice as a warning that never becomes an error.
  void hint(const std::string& message);

  /// Puts the uncommitted files in place.
  void commit();

  Settings settings;

  /// The option being applied, as errors name it.
  std::string subject;

  /// Stops the run once its time is up, for as long as it lives; see limit_time().
  std::shared_ptr<void> deadline;

  /// The lists that were written to `mpr:NAME`.
  std::map<std::string, List> registers;

  /// The files that have been written. They appear only once the command has succeeded.
  io::PendingFiles uncommitted;

  /// The first picture of each file that has been read.
  std::vector<std::shared_ptr<const codecs::StoredPicture>> files_read;

 private:
  struct Level {
    List list;
    Settings settings;
  };

  Picture& resolve(Entry& entry);
  void note_shared_streams(const plan::NodePtr& picture);
  void warn(const std::string& message);

  std::function<plan::Evaluator&()> evaluator_;
  List list_;
  std::vector<Level> levels_;
  bool has_frames_ = false;
  std::int64_t largest_input_bytes_ = 0;

  std::mutex clone_mutex_;
  mutable std::mutex shared_mutex_;
  mutable std::vector<std::weak_ptr<const plan::Node>> shared_streams_;

  std::mutex warning_mutex_;
  std::function<void(const std::string&)> on_warning_;
  std::optional<std::string> first_warning_;
  bool warnings_are_errors_ = false;
};

/// Throws `error` again, with `subject` before its message.
[[noreturn]] void blame(const std::string& subject, const Error& error);

}  // namespace pixwind::ops

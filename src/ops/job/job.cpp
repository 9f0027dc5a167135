#include "ops/job/job.h"

#include <algorithm>
#include <exception>
#include <set>

#include "base/fail.h"
#include "codecs/formats.h"
#include "core/site.h"
#include "ops/files/editing.h"
#include "ops/files/inks.h"
#include "ops/job/deadline.h"
#include "ops/job/regions.h"

namespace pixwind::ops {
namespace {

// Making and freeing a picture recurse through those that it is made of.
constexpr int kMostGenerations = 2000;

// Until -background is given, a picture has the one that its file names.
Settings settings_for(const Picture& picture, Settings settings) {
  if (const auto& named = picture.metadata.origin.background;
      named && !settings.background_is_given) {
    const auto [red, green, blue, alpha] = *named;
    settings.background = {red, green, blue, alpha};
  }
  return settings;
}

}  // namespace

template <class Function>
struct Pending {
  Function function;
  Settings settings;
  std::string subject;
};

struct Job::Entry {
  Picture picture;

  /// Until the picture is first asked for: what it is merged from, or the one that it copies.
  List parents;
  std::shared_ptr<const Pending<Merge>> merge;

  std::vector<std::shared_ptr<const Pending<Change>>> changes;
  std::exception_ptr failure;  ///< For whoever asks again, such as a clone.
  int generation = 0;
  bool descends_from_clone = false;
};

namespace {

std::shared_ptr<Job::Entry> child_of(Job::List parents) {
  auto child = std::make_shared<Job::Entry>();
  for (const auto& parent : parents) {
    child->generation = std::max(child->generation, parent->generation + 1);
    child->descends_from_clone = child->descends_from_clone || parent->descends_from_clone;
  }
  if (child->generation > kMostGenerations) {
    fail(ErrorCode::Limit, "a picture is cloned or merged more than {} times", kMostGenerations);
  }
  child->parents = std::move(parents);
  return child;
}

}  // namespace

Job::Job(std::function<plan::Evaluator&()> evaluator,
         std::function<void(const std::string&)> on_warning)
    : evaluator_(std::move(evaluator)), on_warning_(std::move(on_warning)) {
  settings.files.warn = [this](const std::string& message) { warn(message); };
  settings.files.limits = site().limits;
  limit_time(*this, site().seconds);
}

void Job::add(Picture picture) {
  apply_read_settings(picture, settings);
  const Layout& layout = picture.layout();
  largest_input_bytes_ = std::max(largest_input_bytes_, layout.row_bytes() * layout.height);
  has_frames_ = has_frames_ || codecs::format_of(picture.metadata).holds.frames;
  list_.push_back(std::make_shared<Entry>(Entry{std::move(picture)}));
}

std::shared_ptr<Source> Job::add(const Band& whole, const Metadata& metadata) {
  const Layout& layout = whole.view.layout;
  auto place = std::make_shared<Source>(Source{.whole = whole});
  add(picture_of(plan::input(place, layout), sample_bits(layout.type), metadata));
  return place;
}

void Job::for_each(Change change) {
  const auto pending = std::make_shared<const Pending<Change>>(
      Pending<Change>{std::move(change), settings, subject});
  for (const auto& entry : list_) entry->changes.push_back(pending);
}

void Job::change(int index, Change change) {
  list_[index]->changes.push_back(std::make_shared<const Pending<Change>>(
      Pending<Change>{std::move(change), settings, subject}));
}

void Job::merge_last(int count, Merge merge) {
  if (count > size()) fail_usage("needs {} pictures, but the list has {}", count, size());
  const auto merged = child_of({list_.end() - count, list_.end()});
  merged->merge =
      std::make_shared<const Pending<Merge>>(Pending<Merge>{std::move(merge), settings, subject});
  list_.resize(size() - count);
  list_.push_back(merged);
}

void Job::split_each(const Split& split) {
  List pieces;
  for (std::shared_ptr<Entry>& entry : list_) {
    widen_for_border(resolve(*entry), settings);
    const std::vector<Change> changes = split(entry->picture, settings);
    settings.limits().check_pages(std::ssize(pieces) + std::ssize(changes), "the list");
    for (const Change& change : changes) {
      pieces.push_back(changes.size() == 1 ? entry : clone(entry));
      pieces.back()->changes.push_back(
          std::make_shared<const Pending<Change>>(Pending<Change>{change, settings, subject}));
    }
  }
  list_ = std::move(pieces);
}

std::function<Picture(int)> Job::take_list() {
  return [this, taken = std::make_shared<List>(std::exchange(list_, {}))](int index) {
    const std::shared_ptr<Entry> entry = std::move((*taken)[index]);
    Picture& picture = resolve(*entry);
    if (entry.use_count() == 1) return std::move(picture);
    note_shared_streams(picture.node);
    return picture;
  };
}

void Job::add_deferred(std::function<Picture(const Settings&)> make) {
  // Those that it is made of may be clones.
  list_.push_back(std::make_shared<Entry>(Entry{.descends_from_clone = true}));
  const auto merge = [make = std::move(make)](std::vector<Picture>&, const Settings& own) {
    return make(own);
  };
  list_.back()->merge =
      std::make_shared<const Pending<Merge>>(Pending<Merge>{merge, settings, subject});
}

std::shared_ptr<Job::Entry> Job::clone(std::shared_ptr<Entry>& entry) {
  // Both become copies of a parent that no list holds, and that so changes no more.
  if (entry->parents.empty() || entry->merge || !entry->changes.empty()) {
    entry->descends_from_clone = true;
    entry = child_of({entry});
  }
  return child_of(entry->parents);
}

void Job::open_parenthesis() {
  levels_.push_back({std::exchange(list_, {}), settings});
}

void Job::close_parenthesis() {
  if (levels_.empty()) fail_usage("no parenthesis is open");
  Level& outer = levels_.back();
  list_.insert(list_.begin(), outer.list.begin(), outer.list.end());
  if (outer.settings.respects_parentheses) settings = std::move(outer.settings);
  levels_.pop_back();
}

Picture& Job::picture(int index) {
  Entry& entry = *list_[index];
  if (!entry.descends_from_clone || size() == 1) return resolve(entry);
  const std::lock_guard lock(clone_mutex_);
  resolve(entry);
  evaluator();
  return entry.picture;
}

Picture& Job::resolve(Entry& entry) try {
  if (entry.failure) std::rethrow_exception(entry.failure);
  std::vector<Picture> parents;
  for (const std::shared_ptr<Entry>& parent : std::exchange(entry.parents, {})) {
    Picture& picture = resolve(*parent);
    const bool shared = parent.use_count() > 1;
    if (shared) note_shared_streams(picture.node);
    parents.push_back(shared ? Picture(picture) : std::move(picture));
  }
  if (const auto merge = std::exchange(entry.merge, nullptr)) {
    try {
      const Settings own =
          parents.empty() ? merge->settings : settings_for(parents[0], merge->settings);
      for (Picture& parent : parents) widen_for_border(parent, own);
      const auto work = [&] {
        entry.picture = apply_merge(parents, merge->function, merge->subject, own, *this);
      };
      if (!parents.empty() && parents[0].region) {
        leave_cmyk(parents[0], own, *this);
        parents[0].node = evaluator().hold(parents[0].node);
        entry.picture = parents[0];
      }
      within_region(entry.picture, own, *this, work);
    } catch (const Error& error) {
      blame(merge->subject, error);
    }
  } else if (!parents.empty()) {
    entry.picture = std::move(parents[0]);
  }
  parents.clear();
  for (const auto& change : std::exchange(entry.changes, {})) {
    try {
      const Settings own = settings_for(entry.picture, change->settings);
      widen_for_border(entry.picture, own);
      if (entry.picture.region) leave_cmyk(entry.picture, own, *this);
      within_region(entry.picture, own, *this, [&] {
        apply_change(entry.picture, change->function, change->subject, own, *this);
      });
    } catch (const Error& error) {
      blame(change->subject, error);
    }
  }
  return entry.picture;
} catch (...) {
  entry.failure = std::current_exception();
  throw;
}

void Job::note_shared_streams(const plan::NodePtr& picture) {
  const std::lock_guard lock(shared_mutex_);
  std::set<const plan::Node*> seen;
  for (std::vector<plan::NodePtr> left{picture}; !left.empty();) {
    const plan::NodePtr node = std::move(left.back());
    left.pop_back();
    if (!seen.insert(node.get()).second) continue;
    const auto* input = std::get_if<plan::Input>(&node->primitive);
    if (input != nullptr && input->source->stream) shared_streams_.emplace_back(node);
    left.insert(left.end(), node->inputs.begin(), node->inputs.end());
  }
}

plan::Evaluator& Job::evaluator() const {
  plan::Evaluator& evaluator = evaluator_();
  const std::lock_guard lock(shared_mutex_);
  for (const auto& shared : std::exchange(shared_streams_, {})) {
    if (const plan::NodePtr input = shared.lock()) evaluator.hold(input);
  }
  return evaluator;
}

void Job::regard_warnings() {
  const std::lock_guard lock(warning_mutex_);
  warnings_are_errors_ = true;
  if (first_warning_) throw Error(ErrorCode::Format, *first_warning_);
}

void Job::silence_warnings() {
  const std::lock_guard lock(warning_mutex_);
  on_warning_ = nullptr;
}

void Job::hint(const std::string& message) {
  const std::lock_guard lock(warning_mutex_);
  if (on_warning_) on_warning_(message);
}

void Job::commit() {
  uncommitted.commit();
}

void Job::warn(const std::string& message) {
  const std::lock_guard lock(warning_mutex_);
  if (warnings_are_errors_) throw Error(ErrorCode::Format, message);
  if (!first_warning_) first_warning_ = message;
  if (on_warning_) on_warning_(message);
}

void blame(const std::string& subject, const Error& error) {
  throw Error(error.code(), subject + ": " + error.what(), error.system_error());
}

}  // namespace pixwind::ops

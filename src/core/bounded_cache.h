#pragma once

#include <map>
#include <memory>
#include <mutex>

namespace pixwind {

/// A cache in memory of values that never change and take long to make. When they come to more than
/// `kMostBytes`, it starts afresh: the files of a batch soon bring back the few that they share.
/// Threads may use it at once.
template <class Key, class Value, std::size_t kMostBytes>
class BoundedCache {
 public:
  /// Null if it has none.
  std::shared_ptr<const Value> find(const Key& key) {
    const std::lock_guard lock(mutex_);
    const auto found = values_.find(key);
    return found != values_.end() ? found->second : nullptr;
  }

  /// Returns the value, whether or not it is small enough to be kept.
  std::shared_ptr<const Value> keep(const Key& key, Value value, std::size_t bytes) {
    auto shared = std::make_shared<const Value>(std::move(value));
    if (bytes > kMostBytes / 8) return shared;
    const std::lock_guard lock(mutex_);
    if ((bytes_ += bytes) > kMostBytes) {
      values_.clear();
      bytes_ = bytes;
    }
    return values_[key] = std::move(shared);
  }

 private:
  std::mutex mutex_;
  std::map<Key, std::shared_ptr<const Value>> values_;
  std::size_t bytes_ = 0;
};

}  // namespace pixwind

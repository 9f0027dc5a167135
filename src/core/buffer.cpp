#include "core/buffer.h"

#include <algorithm>
#include <mutex>
#include <new>
#include <vector>

#include "base/integers.h"
#include "platform/system.h"

namespace pixwind {
namespace {

#ifdef __SANITIZE_ADDRESS__
constexpr std::size_t kSmallestPooled = ~std::size_t{0};  // the sanitizer must see every block
#else
constexpr std::size_t kSmallestPooled = 128 << 10;  // below this, malloc keeps its pages anyway
#endif
constexpr std::size_t kHugePage = 2 << 20;

class BlockPool {
 public:
  struct Block {
    std::byte* data;
    std::size_t capacity;
  };

  BlockPool() { idle_.reserve(kMostBlocks + 1); }  // so that give() never allocates

  Block take(std::size_t bytes) {
    {
      const std::lock_guard lock(mutex_);
      const auto fits = [&](const Block& b) {
        return b.capacity >= bytes && b.capacity / 2 <= bytes;
      };
      const auto found = std::find_if(idle_.rbegin(), idle_.rend(), fits);
      if (found != idle_.rend()) {
        const Block block = *found;
        idle_.erase(std::next(found).base());
        idle_bytes_ -= block.capacity;
        return block;
      }
    }
    const std::size_t capacity =
        round_up(bytes, bytes < 4 * kHugePage ? kSmallestPooled : kHugePage);
    return {static_cast<std::byte*>(system::map_pages(capacity)), capacity};
  }

  void give(Block block) noexcept {
    const std::lock_guard lock(mutex_);
    idle_.push_back(block);
    idle_bytes_ += block.capacity;
    while (idle_bytes_ > kMostBytes || idle_.size() > kMostBlocks) {
      system::unmap_pages(idle_.front().data, idle_.front().capacity);
      idle_bytes_ -= idle_.front().capacity;
      idle_.erase(idle_.begin());
    }
  }

  std::mutex& mutex() { return mutex_; }

 private:
  static constexpr std::size_t kMostBytes = 512 << 20;
  static constexpr std::size_t kMostBlocks = 256;

  std::mutex mutex_;
  std::vector<Block> idle_;  // oldest first
  std::size_t idle_bytes_ = 0;
};

// Never destroyed, since a caller's static Image may outlive it.
BlockPool& block_pool() {
  static auto* const pool = [] {
    auto* const made = new BlockPool;
    // A child must not find the pool locked by a thread that it lacks.
    system::around_fork([] { block_pool().mutex().lock(); }, [] { block_pool().mutex().unlock(); });
    return made;
  }();
  return *pool;
}

}  // namespace

Buffer::Buffer(std::size_t bytes) {
  if (bytes < kSmallestPooled) {
    block_ = {static_cast<std::byte*>(::operator new (bytes, std::align_val_t{kAlignment})),
              Release{bytes}};
  } else {
    const BlockPool::Block block = block_pool().take(bytes);
    block_ = {block.data, Release{block.capacity}};
  }
}

void Buffer::Release::operator()(std::byte* block) const noexcept {
  if (capacity < kSmallestPooled) {
    ::operator delete (block, std::align_val_t{kAlignment});
  } else {
    block_pool().give({block, capacity});
  }
}

}  // namespace pixwind

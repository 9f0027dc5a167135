#include "ops/effects/blobs.h"

#include <algorithm>
#include <limits>
#include <map>
#include <numeric>
#include <span>

#include "base/fail.h"
#include "core/watch.h"
#include "plan/samples.h"

namespace pixwind::ops {
namespace {

// The root of a union-find forest. Halving the path keeps later searches short.
std::int32_t root_in(std::vector<std::int32_t>& parents, std::int32_t member) {
  while (parents[member] != member) member = parents[member] = parents[parents[member]];
  return member;
}

// For each pixel, an earlier pixel of its blob, or itself if it is the first.
std::vector<std::int32_t> joined_pixels(const ImageView& links) {
  const int width = links.layout.width;
  std::vector<std::int32_t> parents(static_cast<std::size_t>(width) * links.layout.height);
  std::iota(parents.begin(), parents.end(), 0);
  for (int y = 0; y < links.layout.height; ++y) {
    check_cancelled();
    for (int x = 0; x < width; ++x) {
      int bits = std::to_integer<int>(links.row(y)[x]);
      for (const auto& [dx, dy] : Blobs::kOffsets) {
        const bool is_like = (std::exchange(bits, bits >> 1) & 1) != 0;
        if (!is_like || y + dy < 0 || x + dx < 0 || x + dx == width) continue;
        const std::int32_t own = root_in(parents, y * width + x);
        const std::int32_t other = root_in(parents, (y + dy) * width + x + dx);
        parents[std::max(own, other)] = std::min(own, other);
      }
    }
  }
  return parents;
}

}  // namespace

Blobs::Blobs(const ImageView& links, const ImageView& levels) : layout_(levels.layout) {
  if (1.0 * layout_.width * layout_.height > std::numeric_limits<std::int32_t>::max()) {
    fail(ErrorCode::Limit, "connected components need a picture of fewer than 2147483648 pixels");
  }
  labels_ = joined_pixels(links);
  for (int y = 0, pixel = 0; y < layout_.height; ++y) {
    for (int x = 0; x < layout_.width; ++x, ++pixel) {
      if (labels_[pixel] != pixel) {
        labels_[pixel] = labels_[labels_[pixel]];  // which is a blob's number by now
      } else if (blobs_.size() < kMostBlobs) {
        labels_[pixel] = static_cast<int>(blobs_.size());
        blobs_.emplace_back();
      } else {
        fail(ErrorCode::Limit, "the picture has more than {} connected components", kMostBlobs);
      }
      Blob& blob = blobs_[labels_[pixel]];
      blob.box = hull(blob.box, {{x, x + 1}, {y, y + 1}});
      ++blob.area;
      blob.sum_x += x;
      blob.sum_y += y;
      for (int c = 0; c < layout_.channels; ++c) {
        blob.colour[c] += plan::load_sample(levels.row(y), layout_.type, x * layout_.channels + c);
      }
    }
  }
  for (Blob& blob : blobs_) {
    for (double& sum : blob.colour) sum /= static_cast<double>(blob.area);
  }
  merged_into_.resize(blobs_.size());
  std::iota(merged_into_.begin(), merged_into_.end(), 0);
}

int Blobs::number_at(int x, int y) const {
  return root_in(merged_into_, labels_[y * layout_.width + x]);
}

void Blobs::merge_away(int number, int offsets) {
  check_cancelled();
  Blob& blob = blobs_[number];
  std::map<int, std::int64_t> contacts;
  for (int y = blob.box.y.begin; y < blob.box.y.end; ++y) {
    for (int x = blob.box.x.begin; x < blob.box.x.end; ++x) {
      if (number_at(x, y) != number) continue;
      for (const auto& [dx, dy] : std::span(kOffsets).first(offsets)) {
        // As in ImageMagick the picture wraps around, so that its first blob has neighbours too.
        ++contacts[number_at(modulo(x + dx, layout_.width), modulo(y + dy, layout_.height))];
      }
    }
  }
  contacts.erase(number);
  if (contacts.empty()) return;
  const auto most =
      std::ranges::max_element(contacts, {}, [](const auto& contact) { return contact.second; });
  merged_into_[number] = most->first;
  Blob& heir = blobs_[most->first];
  heir.box = hull(heir.box, blob.box);
  heir.area += std::exchange(blob.area, 0);
  heir.sum_x += blob.sum_x;
  heir.sum_y += blob.sum_y;
}

}  // namespace pixwind::ops

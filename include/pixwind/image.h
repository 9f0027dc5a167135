#pragma once

#include <memory>

#include "pixwind/metadata.h"
#include "pixwind/view.h"

namespace pixwind {

/// A picture that owns its pixels, in packed rows. Copies of an Image share the pixels.
class Image {
 public:
  Image() = default;

  /// Allocates the pixels and leaves them unset. Throws Error if the layout is not a valid one.
  explicit Image(const Layout& layout);

  const Layout& layout() const { return view_.layout; }
  ImageView view() const { return view_; }
  MutableImageView mutable_view() { return view_; }

  const Metadata& metadata() const { return metadata_; }
  Metadata& metadata() { return metadata_; }

 private:
  std::shared_ptr<void> memory_;
  MutableImageView view_;
  Metadata metadata_;
};

}  // namespace pixwind

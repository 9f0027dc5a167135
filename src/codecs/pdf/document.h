#pragma once

#include <array>

#include "codecs/common/renderer.h"

namespace pixwind::codecs {

/// An open PDF, through qpdf, which knows its objects and draws nothing. One thread at a time uses
/// it.
class PdfDocument {
 public:
  struct Library;

  /// An object of the document. Asking one for what it lacks gives a null object or nothing.
  class Object {
   public:
    /// Of a dictionary or a stream. A key starts with its slash.
    Object operator[](const std::string& key) const;

    /// Of an array. Any other object but null counts as an array of itself.
    std::vector<Object> items() const;

    bool is_null() const;
    bool is_true() const;
    std::optional<double> number() const;
    std::string name() const;  ///< With its slash.

    /// An array of `kCount` numbers.
    template <std::size_t kCount>
    std::optional<std::array<double, kCount>> numbers() const {
      const std::vector<Object> all = items();
      if (all.size() != kCount) return std::nullopt;
      std::array<double, kCount> values{};
      for (std::size_t i = 0; i < kCount; ++i) values[i] = all[i].number().value_or(0);
      return values;
    }

    /// What finds it again in the same file.
    std::array<int, 2> reference() const;

    /// A stream's bytes, as stored or with its general filters undone. Nothing if that fails.
    std::optional<Bytes> data(bool decoded) const;

   private:
    friend class PdfDocument;
    Object(const PdfDocument& document, unsigned handle) : document_(&document), handle_(handle) {}

    const PdfDocument* document_;
    unsigned handle_;
  };

  explicit PdfDocument(const OpenableInput& file);

  int page_count() const;

  /// With the entries that it inherits.
  Object page(int index) const;

  Object find(std::array<int, 2> reference) const;

 private:
  void check() const;

  const ReadContext& input_;
  const Library& library_;
  std::shared_ptr<void> handle_;
};

}  // namespace pixwind::codecs

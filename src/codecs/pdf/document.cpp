#include "codecs/pdf/document.h"

#include <fmt/core.h>
#include <qpdf/qpdf-c.h>

#include <cstdlib>

#include "codecs/common/loaded_library.h"
#include "codecs/common/owner.h"

namespace pixwind::codecs {

struct PdfDocument::Library : LoadedLibrary {
  Library() : LoadedLibrary("libqpdf") {}

  PIXWIND_LOADED(qpdf_init);
  PIXWIND_LOADED(qpdf_cleanup);
  PIXWIND_LOADED(qpdf_silence_errors);
  PIXWIND_LOADED(qpdf_set_suppress_warnings);
  PIXWIND_LOADED(qpdf_read);
  PIXWIND_LOADED(qpdf_get_error);
  PIXWIND_LOADED(qpdf_get_error_code);
  PIXWIND_LOADED(qpdf_get_error_message_detail);
  PIXWIND_LOADED(qpdf_get_num_pages);
  PIXWIND_LOADED(qpdf_get_page_n);
  PIXWIND_LOADED(qpdf_push_inherited_attributes_to_page);
  PIXWIND_LOADED(qpdf_get_object_by_id);
  PIXWIND_LOADED(qpdf_oh_get_type_code);
  PIXWIND_LOADED(qpdf_oh_get_dict);
  PIXWIND_LOADED(qpdf_oh_get_key_if_dict);
  PIXWIND_LOADED(qpdf_oh_get_array_n_items);
  PIXWIND_LOADED(qpdf_oh_get_array_item);
  PIXWIND_LOADED(qpdf_oh_get_value_as_bool);
  PIXWIND_LOADED(qpdf_oh_get_value_as_number);
  PIXWIND_LOADED(qpdf_oh_get_name);
  PIXWIND_LOADED(qpdf_oh_get_object_id);
  PIXWIND_LOADED(qpdf_oh_get_generation);
  PIXWIND_LOADED(qpdf_oh_get_stream_data);
};

namespace {

qpdf_data qpdf_of(const std::shared_ptr<void>& handle) {
  return static_cast<qpdf_data>(handle.get());
}

}  // namespace

PdfDocument::PdfDocument(const OpenableInput& file)
    : input_(file.context()),
      library_(loaded<Library>(input_.file.name())),
      handle_(library_.qpdf_init(), [&library = library_](qpdf_data pdf) {
        library.qpdf_get_error(pdf);  // qpdf prints an error that nobody has taken
        library.qpdf_cleanup(&pdf);
      }) {
  const io::Reader unchanged(input_.file);  // it throws if the path now leads to another file
  library_.qpdf_silence_errors(qpdf_of(handle_));
  library_.qpdf_set_suppress_warnings(qpdf_of(handle_), QPDF_TRUE);
  library_.qpdf_read(qpdf_of(handle_), file.path().c_str(), nullptr);
  check();
}

void PdfDocument::check() const {
  qpdf_data pdf = qpdf_of(handle_);
  qpdf_error error = library_.qpdf_get_error(pdf);
  if (error == nullptr) return;
  if (library_.qpdf_get_error_code(pdf, error) == qpdf_e_password) {
    input_.refuse("this PDF needs a password; qpdf --decrypt can take that off");
  }
  input_.refuse(
      fmt::format("cannot read this PDF: {}", library_.qpdf_get_error_message_detail(pdf, error)));
}

int PdfDocument::page_count() const {
  library_.qpdf_push_inherited_attributes_to_page(qpdf_of(handle_));
  const int count = library_.qpdf_get_num_pages(qpdf_of(handle_));
  check();
  return count;
}

PdfDocument::Object PdfDocument::page(int index) const {
  return {*this, library_.qpdf_get_page_n(qpdf_of(handle_), index)};
}

PdfDocument::Object PdfDocument::find(std::array<int, 2> reference) const {
  return {*this, library_.qpdf_get_object_by_id(qpdf_of(handle_), reference[0], reference[1])};
}

PdfDocument::Object PdfDocument::Object::operator[](const std::string& key) const {
  const Library& library = document_->library_;
  qpdf_data pdf = qpdf_of(document_->handle_);
  const bool is_stream = library.qpdf_oh_get_type_code(pdf, handle_) == ot_stream;
  const qpdf_oh dictionary = is_stream ? library.qpdf_oh_get_dict(pdf, handle_) : handle_;
  return {*document_, library.qpdf_oh_get_key_if_dict(pdf, dictionary, key.c_str())};
}

std::vector<PdfDocument::Object> PdfDocument::Object::items() const {
  const Library& library = document_->library_;
  qpdf_data pdf = qpdf_of(document_->handle_);
  if (is_null()) return {};
  if (library.qpdf_oh_get_type_code(pdf, handle_) != ot_array) return {*this};
  std::vector<Object> all;
  for (int i = 0, count = library.qpdf_oh_get_array_n_items(pdf, handle_); i < count; ++i) {
    all.push_back({*document_, library.qpdf_oh_get_array_item(pdf, handle_, i)});
  }
  return all;
}

bool PdfDocument::Object::is_null() const {
  return document_->library_.qpdf_oh_get_type_code(qpdf_of(document_->handle_), handle_) <= ot_null;
}

bool PdfDocument::Object::is_true() const {
  QPDF_BOOL value = QPDF_FALSE;
  document_->library_.qpdf_oh_get_value_as_bool(qpdf_of(document_->handle_), handle_, &value);
  return value != QPDF_FALSE;
}

std::optional<double> PdfDocument::Object::number() const {
  double value = 0;
  const QPDF_BOOL found =
      document_->library_.qpdf_oh_get_value_as_number(qpdf_of(document_->handle_), handle_, &value);
  return found != QPDF_FALSE ? std::optional(value) : std::nullopt;
}

std::string PdfDocument::Object::name() const {
  const Library& library = document_->library_;
  qpdf_data pdf = qpdf_of(document_->handle_);
  return library.qpdf_oh_get_type_code(pdf, handle_) == ot_name
             ? library.qpdf_oh_get_name(pdf, handle_)
             : "";
}

std::array<int, 2> PdfDocument::Object::reference() const {
  const Library& library = document_->library_;
  qpdf_data pdf = qpdf_of(document_->handle_);
  return {library.qpdf_oh_get_object_id(pdf, handle_),
          library.qpdf_oh_get_generation(pdf, handle_)};
}

std::optional<Bytes> PdfDocument::Object::data(bool decoded) const {
  const Library& library = document_->library_;
  qpdf_data pdf = qpdf_of(document_->handle_);
  QPDF_BOOL was_decoded = QPDF_FALSE;
  unsigned char* bytes = nullptr;
  std::size_t size = 0;
  library.qpdf_oh_get_stream_data(pdf, handle_, decoded ? qpdf_dl_generalized : qpdf_dl_none,
                                  &was_decoded, &bytes, &size);
  const Owner<unsigned char, std::free> owner(bytes);
  if (library.qpdf_get_error(pdf) != nullptr || (decoded && was_decoded == QPDF_FALSE))
    return std::nullopt;
  return Bytes(bytes, bytes + size);
}

}  // namespace pixwind::codecs

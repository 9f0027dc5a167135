#pragma once

#include "pixwind/batch.h"

namespace pixwind::detail {

/// One job of a batch, as its thread begins it.
struct BatchItem {
  std::size_t index;
  RunOptions& options;  ///< For its Run. They put the warnings and the report into the result.
  int files_at_once;    ///< Likewise.
  FileResult& result;
};

/// Does `count` jobs side by side, each by a call of `work`, whose exceptions become that job's
/// error.
std::vector<FileResult> run_jobs(std::size_t count, const BatchOptions& options,
                                 const std::function<void(const BatchItem&)>& work);

}  // namespace pixwind::detail

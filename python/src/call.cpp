#include "call.h"

#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <thread>
#include <utility>

namespace pixwind::python {
namespace {

using namespace std::chrono_literals;

// Taking the GIL from a busy thread costs 5 ms, so this keeps that to a twentieth of the time.
constexpr auto kListeningInterval = 100ms;

// Only a thread that is blocked on a file or a driver takes this long to stop.
constexpr auto kLongestWaitAtExit = 500ms;

std::atomic<int> threads_in_library{0};
std::atomic<bool> is_exiting{false};
nb::handle errors_module;  // which is never let go of

// Once the interpreter is exiting, Python ends a daemon thread that wants the GIL by unwinding its
// stack. The library's frames, and nanobind's, would turn that into an abort; so the thread stays
// here instead, until the process ends.
template <class Action>
void or_sleep_forever(Action action) {
  struct Guard {
    bool is_done = false;
    ~Guard() {
      while (!is_done) pause();
    }
  } guard;
  action();
  guard.is_done = true;
}

PyThreadState* release_gil() {
  ++threads_in_library;
  return PyEval_SaveThread();
}

void take_gil(PyThreadState* thread) {
  --threads_in_library;
  or_sleep_forever([&] { PyEval_RestoreThread(thread); });
}

// Runs after the interpreter has ended, and before the static objects that those threads use do.
void stop_daemon_threads() {
  is_exiting = true;
  const auto deadline = std::chrono::steady_clock::now() + kLongestWaitAtExit;
  while (threads_in_library > 0 && std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(1ms);
  }
  remove_temporary_files();
#ifdef __GLIBC__
  // A driver that is still compiling crashes if its static objects are destroyed. The newest exit
  // handler runs first, and this one leaves out the rest.
  if (threads_in_library <= 0) return;
  const auto exit_at_once = [](int status, void* /*argument*/) {
    std::fflush(nullptr);
    _exit(status);
  };
  on_exit(exit_at_once, nullptr);
#endif
}

const char* class_name_of(const Error& error) {
  switch (error.code()) {
    case ErrorCode::Usage: return "UsageError";
    case ErrorCode::Io:
      if (error.system_error() == ENOENT) return "MissingFileError";
      if (error.system_error() == EISDIR) return "FolderError";
      return error.system_error() == EACCES || error.system_error() == EPERM ? "AccessError"
                                                                             : "FileError";
    case ErrorCode::Format: return "FormatError";
    case ErrorCode::Limit: return "LimitError";
    case ErrorCode::Device: return "DeviceError";
    case ErrorCode::Cancelled:  // only by an exception of Python's, which takes its place
      break;
  }
  return "Error";
}

void raise_in_python(const std::exception_ptr& exception, void* /*payload*/) {
  try {
    std::rethrow_exception(exception);
  } catch (const Error& error) {
    const nb::object raised = exception_of(error);
    PyErr_SetObject(raised.type().ptr(), raised.ptr());
  }
}

}  // namespace

nb::object exception_of(const Error& error) {
  const nb::object type = nb::getattr(errors_module, class_name_of(error));
  const std::string message = error.what();
  const bool has_errno = error.code() == ErrorCode::Io && error.system_error() != 0;
  return has_errno ? type(error.system_error(), message) : type(message);
}

Call::Call(std::string device, int threads, nb::object progress, bool hears_signals,
           std::optional<int> runs_to_come)
    : progress_(std::move(progress)), hears_signals_(hears_signals) {
  options_.device = std::move(device);
  options_.threads = threads;
  options_.runs_to_come = runs_to_come;
  options_.on_warning = [this](const std::string& text) { warnings_.push_back(text); };
  options_.should_cancel = [this] { return should_cancel(); };
  if (progress_.is_none()) return;
  options_.on_progress = [this](const Progress& done) {
    with_gil([&] { progress_(done.fraction); });
  };
}

void Call::watch_outputs(nb::object callback) {
  on_outputs_ = std::move(callback);
  options_.on_outputs = [this](const std::vector<std::string>& paths) {
    with_gil([&] { on_outputs_(paths); });
  };
}

void Call::run(const std::function<void(const RunOptions&)>& work) {
  if (thread_ != nullptr) throw Error(ErrorCode::Usage, "this call is running already");
  last_listened_ = std::chrono::steady_clock::now();
  std::exception_ptr failure;
  thread_ = release_gil();
  try {
    work(options_);
  } catch (...) {
    failure = std::current_exception();
  }
  take_gil(thread_);
  thread_ = nullptr;
  if (std::exchange(has_raised_, false)) throw nb::python_error();
  if (failure) std::rethrow_exception(failure);
}

// Python's exception waits in the thread's state, so nothing that needs the GIL goes through the
// library.
void Call::with_gil(const std::function<void()>& action) {
  std::exception_ptr failure;
  if (!has_raised_) {
    take_gil(thread_);
    or_sleep_forever([&] {
      try {
        action();
      } catch (nb::python_error& error) {
        error.restore();
        has_raised_ = true;
      } catch (const std::exception&) {
        failure = std::current_exception();
      }
    });
    release_gil();
  }
  if (failure) std::rethrow_exception(failure);
  if (has_raised_) throw Error(ErrorCode::Cancelled, "Python raised an exception");
}

bool Call::should_cancel() {
  const auto now = std::chrono::steady_clock::now();
  if (hears_signals_ && now - last_listened_ >= kListeningInterval) {
    last_listened_ = now;
    with_gil([] {
      if (PyErr_CheckSignals() != 0) throw nb::python_error();
    });
  }
  return is_exiting;
}

void prepare_calls() {
  errors_module = nb::module_::import_("pixwind.errors").release();
  nb::register_exception_translator(raise_in_python);
  nb::set_leak_warnings(false);  // daemon threads never let go of their objects
  Py_AtExit(stop_daemon_threads);
  pthread_atfork(nullptr, nullptr, [] { threads_in_library = 0; });
}

}  // namespace pixwind::python

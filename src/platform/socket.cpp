#include "platform/socket.h"

#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstring>

#include "base/fail.h"
#include "platform/system.h"

namespace pixwind::io {
namespace {

std::atomic<const char*> listening_path{nullptr};

/// Returns false, with errno set, if `call` fails or the path is too long for a socket.
bool call_with_address(int (*call)(int, const sockaddr*, socklen_t), const Descriptor& socket,
                       const std::string& path) {
  sockaddr_un address{.sun_family = AF_UNIX};
  if (path.size() >= sizeof address.sun_path) {
    errno = ENAMETOOLONG;
    return false;
  }
  path.copy(address.sun_path, path.size());
  return call(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
}

Descriptor new_socket(int flags) {
  return Descriptor(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | flags, 0));
}

bool peer_is_this_user(const Descriptor& socket) {
  ucred peer{};
  socklen_t size = sizeof peer;
  return getsockopt(socket.get(), SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 &&
         peer.uid == geteuid();
}

bool is_abandoned_socket(const std::string& path) {
  struct stat status {};
  return lstat(path.c_str(), &status) == 0 && S_ISSOCK(status.st_mode) &&
         !call_with_address(::connect, new_socket(SOCK_NONBLOCK), path) && errno == ECONNREFUSED;
}

/// The header of one call to send or receive, with room for one descriptor.
struct Envelope {
  explicit Envelope(std::span<const std::byte> bytes)
      : part{const_cast<std::byte*>(bytes.data()), bytes.size()} {}

  iovec part;
  alignas(cmsghdr) char control[CMSG_SPACE(sizeof(int))] = {};
  // The exact length leaves no room for a second descriptor, which the kernel then closes.
  msghdr header{.msg_iov = &part,
                .msg_iovlen = 1,
                .msg_control = control,
                .msg_controllen = CMSG_LEN(sizeof(int))};
};

}  // namespace

std::optional<Socket> Socket::connect(const std::string& path) {
  Descriptor socket = new_socket(SOCK_NONBLOCK);
  if (!call_with_address(::connect, socket, path) || !peer_is_this_user(socket))
    return std::nullopt;
  return Socket(std::move(socket));
}

void Socket::wait_for(short event, const Patience& patience) const {
  if (errno != EAGAIN && errno != EINTR) fail_with_errno("the connection", "be used");
  patience();
  pollfd wanted{descriptor_.get(), event, 0};
  poll(&wanted, 1, 10);
}

void Socket::send(std::span<const std::byte> bytes, const Descriptor* along,
                  const Patience& patience) {
  while (!bytes.empty()) {
    Envelope envelope(bytes);
    if (along != nullptr) {
      cmsghdr* const rights = CMSG_FIRSTHDR(&envelope.header);
      *rights = {
          .cmsg_len = CMSG_LEN(sizeof(int)), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
      const int number = along->get();
      std::memcpy(CMSG_DATA(rights), &number, sizeof number);
    } else {
      envelope.header.msg_controllen = 0;
    }
    const ssize_t sent = sendmsg(descriptor_.get(), &envelope.header, MSG_NOSIGNAL);
    if (sent < 0) {
      wait_for(POLLOUT, patience);
      continue;
    }
    bytes = bytes.subspan(sent);
    along = nullptr;
  }
}

Descriptor Socket::receive(std::span<std::byte> bytes, const Patience& patience) {
  Descriptor along;
  while (!bytes.empty()) {
    Envelope envelope(bytes);
    const ssize_t got = recvmsg(descriptor_.get(), &envelope.header, MSG_CMSG_CLOEXEC);
    if (got == 0) fail(ErrorCode::Io, "the connection was closed");
    if (got < 0) {
      wait_for(POLLIN, patience);
      continue;
    }
    if (const cmsghdr* rights = CMSG_FIRSTHDR(&envelope.header);
        rights != nullptr && rights->cmsg_type == SCM_RIGHTS) {
      int number = -1;
      std::memcpy(&number, CMSG_DATA(rights), sizeof number);
      along = Descriptor(number);
    }
    bytes = bytes.subspan(got);
  }
  return along;
}

Listener::Listener(std::string path) : path_(std::move(path)), descriptor_(new_socket(0)) {
  if (is_abandoned_socket(path_)) unlink(path_.c_str());
  // The file gets the mode that the socket has when it is bound.
  if (fchmod(descriptor_.get(), 0600) != 0 || !call_with_address(::bind, descriptor_, path_) ||
      listen(descriptor_.get(), SOMAXCONN) != 0) {
    fail_with_errno(printable(path_), "listen");
  }
  listening_path = path_.c_str();
}

Listener::~Listener() {
  const char* own = path_.c_str();
  listening_path.compare_exchange_strong(own, nullptr);
  unlink(path_.c_str());
}

std::optional<Socket> Listener::accept() {
  for (;;) {
    Descriptor socket(accept4(descriptor_.get(), nullptr, nullptr, SOCK_CLOEXEC | SOCK_NONBLOCK));
    if (socket && peer_is_this_user(socket)) return Socket(std::move(socket));
    if (!socket && errno == EINVAL) return std::nullopt;
    // Descriptors or memory have run out, until some connection ends.
    if (!socket && errno != EINTR && errno != ECONNABORTED) poll(nullptr, 0, 10);
  }
}

void Listener::shut_down() {
  shutdown(descriptor_.get(), SHUT_RDWR);
}

void Listener::remove_file() noexcept {
  if (const char* path = listening_path) unlink(path);
}

std::string runtime_folder() {
  return system::environment("XDG_RUNTIME_DIR").value_or("/run/user/" + std::to_string(geteuid()));
}

}  // namespace pixwind::io

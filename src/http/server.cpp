#include "http/server.h"

#include <microhttpd.h>

#include <charconv>
#include <cstring>

#include "base/parallel.h"
#include "http/connections.h"
#include "http/job_queue.h"
#include "http/reply.h"
#include "http/syntax.h"

namespace terrella {
namespace {

using namespace std::chrono_literals;
using Connection = Connections::Connection;

/// Holds a request's line and headers, and so bounds them.
constexpr std::size_t connection_bytes = 32 << 10;
/// More threads than this only contend for the sockets.
constexpr std::size_t most_network_threads = 8;
/// A large body earns time at this rate.
constexpr std::size_t least_bytes_per_s = 16 << 10;

/// One request and its answer.
struct Exchange {
    Connection& connection;
    HttpRequest request = {};
    bool has_begun = false;
    std::optional<HttpResponse> response = {};
};

/// Leaves room for a file beside each socket, and for the jobs' own files.
std::size_t affordable_connections(std::size_t wanted) {
    return std::min(wanted, raise_open_file_limit() / 4);
}

HttpFields fields_of(MHD_Connection* link, MHD_ValueKind kind) {
    HttpFields fields;
    const auto add = [](void* list, MHD_ValueKind, const char* name, const char* value) {
        static_cast<HttpFields*>(list)->emplace_back(name, value == nullptr ? "" : value);
        return MHD_YES;
    };
    MHD_get_connection_values(link, kind, add, &fields);
    return fields;
}

/// Fills in all but the body, and says what is wrong, if anything.
std::optional<HttpResponse> read_head(MHD_Connection* link, std::string_view path, std::string_view method,
                                      HttpRequest& request) {
    request.method = method == "HEAD" ? "GET" : method;
    request.headers = fields_of(link, MHD_HEADER_KIND);
    for (const auto& [name, value] : fields_of(link, MHD_GET_ARGUMENT_KIND)) {
        auto plain_name = percent_decoded(name);
        auto plain_value = percent_decoded(value);
        if (!plain_name || !plain_value) return http_error(400, "the query has a bad % escape");
        request.parameters.emplace_back(std::move(*plain_name), std::move(*plain_value));
    }
    auto segments = split_path(path);
    if (!segments) return http_error(400, "the path has a bad % escape, or a step that is not a plain name");
    if (path.ends_with('/') && !segments->empty()) return http_error(404, "folders are not listed");
    request.segments = std::move(*segments);
    return {};
}

std::uint64_t declared_bytes(const HttpRequest& request) {
    const std::string_view digits = request.header("Content-Length").value_or("0");
    std::uint64_t bytes = UINT64_MAX;
    std::from_chars(digits.begin(), digits.end(), bytes);
    return bytes;
}

HttpResponse too_busy() {
    HttpResponse response = http_error(503, "the server is too busy, or is stopping; try again");
    response.headers.emplace_back("Retry-After", "1");
    return response;
}

}  // namespace

class HttpServer::Daemon {
public:
    Daemon(Descriptor socket, std::vector<HttpRoute> routes, HttpAccess access, Warn warn,
           const HttpLimits& limits)
        : routes_(std::move(routes)),
          access_(std::move(access)),
          warn_(std::move(warn)),
          limits_(limits),
          most_connections_(affordable_connections(limits.connections)),
          connections_(most_connections_),
          short_jobs_(thread_count(), limits.waiting_jobs),
          long_jobs_(std::min<std::size_t>(thread_count(), 2), limits.waiting_long_jobs) {
        const std::size_t threads = std::min(thread_count(), most_network_threads);
        // The library's own limit is higher, so that a newcomer gets in to displace an idle connection.
        const std::size_t most_accepted = most_connections_ + most_connections_ / 4 + threads;
        daemon_ = MHD_start_daemon(
            MHD_USE_EPOLL_INTERNAL_THREAD | MHD_USE_TURBO | MHD_ALLOW_SUSPEND_RESUME, 0, &may_connect, this,
            &on_request, this,                                                              //
            MHD_OPTION_LISTEN_SOCKET, socket.release(),                                     //
            MHD_OPTION_THREAD_POOL_SIZE, static_cast<unsigned>(threads > 1 ? threads : 0),  //
            MHD_OPTION_CONNECTION_LIMIT, static_cast<unsigned>(most_accepted),              //
            MHD_OPTION_CONNECTION_MEMORY_LIMIT, connection_bytes,                           //
            MHD_OPTION_CONNECTION_TIMEOUT, static_cast<unsigned>(limits.timeout.count()),   //
            MHD_OPTION_NOTIFY_CONNECTION, &on_connection, this,                             //
            MHD_OPTION_URI_LOG_CALLBACK, &on_first_line, this,                              //
            MHD_OPTION_UNESCAPE_CALLBACK, &leave_escaped, nullptr,                          //
            MHD_OPTION_NOTIFY_COMPLETED, &on_end, this,                                     //
            MHD_OPTION_END);
        if (daemon_ == nullptr) throw Error("cannot start the server's threads; try fewer --threads");
    }

    Daemon(const Daemon&) = delete;
    Daemon& operator=(const Daemon&) = delete;

    ~Daemon() {
        wind_down(0ms);
        // The library aborts if it is stopped while a connection is suspended.
        while (jobs_under_way_ > 0) std::this_thread::sleep_for(5ms);
        MHD_stop_daemon(daemon_);
    }

    bool wind_down(std::chrono::milliseconds patience) {
        const auto deadline = Connections::Clock::now() + patience;
        is_stopping_ = true;
        while ((jobs_under_way_ > 0 || connections_.is_any_being_answered()) &&
               Connections::Clock::now() < deadline)
            std::this_thread::sleep_for(5ms);
        return jobs_under_way_ == 0;
    }

private:
    static Daemon& self(void* daemon) { return *static_cast<Daemon*>(daemon); }

    static std::size_t leave_escaped(void*, MHD_Connection*, char* text) { return std::strlen(text); }

    /// In place of `MHD_quiesce_daemon`, which races with the library's own threads and may then abort.
    static MHD_Result may_connect(void* daemon, const sockaddr*, socklen_t) {
        return self(daemon).is_stopping_ ? MHD_NO : MHD_YES;
    }

    static void on_connection(void* daemon, MHD_Connection* link, void** context,
                              MHD_ConnectionNotificationCode event) {
        Connections& connections = self(daemon).connections_;
        if (event == MHD_CONNECTION_NOTIFY_CLOSED)
            return connections.remove(*static_cast<Connection*>(*context));
        Connection& connection =
            connections.add(MHD_get_connection_info(link, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd);
        connection.await_request(self(daemon).limits_.timeout);
        *context = &connection;
    }

    static void* on_first_line(void* daemon, const char*, MHD_Connection* link) {
        auto& connection = *static_cast<Connection*>(
            MHD_get_connection_info(link, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context);
        connection.await_request(self(daemon).limits_.timeout);
        return new Exchange{connection};
    }

    static void on_end(void* daemon, MHD_Connection*, void** context, MHD_RequestTerminationCode) {
        const std::unique_ptr<Exchange> exchange(static_cast<Exchange*>(std::exchange(*context, nullptr)));
        if (exchange) exchange->connection.await_request(self(daemon).limits_.timeout);
    }

    /// Called for the head, for each piece of the body, at its end, and again after a job.
    static MHD_Result on_request(void* daemon, MHD_Connection* link, const char* path, const char* method,
                                 const char*, const char* piece, std::size_t* piece_bytes, void** context) {
        Exchange& exchange = *static_cast<Exchange*>(*context);
        try {
            if (!std::exchange(exchange.has_begun, true))
                return self(daemon).begin(link, exchange, path, method);
            if (*piece_bytes == 0) return self(daemon).answer(link, exchange);
            self(daemon).receive(exchange, {piece, std::exchange(*piece_bytes, 0)});
            return MHD_YES;
        } catch (const std::exception&) {
            return MHD_NO;
        }
    }

    [[nodiscard]] std::size_t most_body_bytes(const HttpRequest& request) const {
        return request.method == "GET" ? std::min(connection_bytes, limits_.body_bytes) : limits_.body_bytes;
    }

    [[nodiscard]] HttpResponse too_large(const HttpRequest& request) const {
        return http_error(413, "the request is larger than " + describe_bytes(most_body_bytes(request)));
    }

    /// An answer at this stage would close the connection, so most refusals wait for the body's end.
    MHD_Result begin(MHD_Connection* link, Exchange& exchange, const char* path, const char* method) {
        HttpRequest& request = exchange.request;
        exchange.response = read_head(link, path, method, request);
        if (auto refusal = access_.refusal(request)) exchange.response = std::move(refusal);
        if (declared_bytes(request) <= most_body_bytes(request)) return MHD_YES;
        exchange.response = too_large(request);
        return send(link, exchange);
    }

    void receive(Exchange& exchange, std::string_view piece) const {
        if (exchange.response) return;
        std::string& body = exchange.request.body;
        if (body.size() + piece.size() > most_body_bytes(exchange.request)) {
            exchange.response = too_large(exchange.request);
        } else {
            body += piece;
        }
    }

    MHD_Result answer(MHD_Connection* link, Exchange& exchange) {
        if (exchange.response) return send(link, exchange);
        try {
            HttpAnswer answer = route(exchange.request);
            if (auto* job = std::get_if<HttpJob>(&answer)) return start(link, exchange, std::move(*job));
            exchange.response = std::get<HttpResponse>(std::move(answer));
            open_body(*exchange.response);
        } catch (const std::exception&) {
            exchange.response = response_to_exception(access_, warn_);
        }
        return send(link, exchange);
    }

    [[nodiscard]] HttpAnswer route(const HttpRequest& request) const {
        for (const HttpRoute& route : routes_) {
            if (auto answer = route(request)) return std::move(*answer);
        }
        if (request.method == "GET") return http_error(404, "nothing is at this address");
        HttpResponse response = http_error(405, "nothing at this address can be changed");
        response.headers.emplace_back("Allow", "GET, HEAD");
        return response;
    }

    /// While the connection is suspended, the library touches neither it nor the exchange.
    MHD_Result start(MHD_Connection* link, Exchange& exchange, HttpJob job) {
        // Counted first, so that whoever is stopping either sees this job or is seen by it.
        ++jobs_under_way_;
        if (is_stopping_) {
            --jobs_under_way_;
            exchange.response = too_busy();
            return send(link, exchange);
        }
        const auto finish = [this, link, &exchange](HttpResponse response) {
            exchange.response = std::move(response);
            MHD_resume_connection(link);
            --jobs_under_way_;
        };
        // An edit is saved even if its page is closed at once.
        const bool can_be_dropped = job.is_long || exchange.request.method == "GET";
        JobQueue& queue = job.is_long ? long_jobs_ : short_jobs_;
        JobQueue::Job queued{[this, finish, work = std::move(job.run)] { finish(outcome_of(work)); },
                             [finish] { finish(too_busy()); },
                             [this, can_be_dropped, socket = exchange.connection.socket()] {
                                 return can_be_dropped && (is_stopping_ || has_hung_up(socket));
                             }};
        exchange.connection.await_job();
        MHD_suspend_connection(link);
        queue.add(std::move(queued));
        return MHD_YES;
    }

    [[nodiscard]] HttpResponse outcome_of(const std::function<HttpResponse()>& work) const {
        try {
            HttpResponse response = work();
            open_body(response);
            return response;
        } catch (const std::exception&) {
            return response_to_exception(access_, warn_);
        }
    }

    /// The exchange holds the body until it is sent.
    MHD_Result send(MHD_Connection* link, Exchange& exchange) const {
        HttpResponse& response = *exchange.response;
        complete(response, exchange.request, access_);
        if (is_stopping_) response.headers.emplace_back("Connection", "close");
        auto& text = std::get<std::string>(response.body);
        const std::shared_ptr<const OpenFile> file = std::move(response.open_file);
        const std::uint64_t bytes = file ? file->state().size : text.size();
        const std::unique_ptr<MHD_Response, void (*)(MHD_Response*)> reply(
            file ? MHD_create_response_from_fd64(bytes, file->descriptor().copy().release())
                 : MHD_create_response_from_buffer(bytes, text.data(), MHD_RESPMEM_PERSISTENT),
            MHD_destroy_response);
        if (!reply) return MHD_NO;
        for (const auto& [name, value] : response.headers)
            MHD_add_response_header(reply.get(), name.c_str(), value.c_str());
        exchange.connection.await_delivery(limits_.timeout + std::chrono::seconds(bytes / least_bytes_per_s));
        return MHD_queue_response(link, static_cast<unsigned>(response.status), reply.get());
    }

    std::vector<HttpRoute> routes_;
    HttpAccess access_;
    Warn warn_;
    HttpLimits limits_;
    std::size_t most_connections_;
    Connections connections_;
    std::atomic<bool> is_stopping_ = false;
    std::atomic<int> jobs_under_way_ = 0;
    JobQueue short_jobs_;
    JobQueue long_jobs_;
    MHD_Daemon* daemon_ = nullptr;
};

HttpServer::HttpServer(Descriptor listening_socket, std::vector<HttpRoute> routes, HttpAccess access,
                       Warn warn, const HttpLimits& limits)
    : daemon_(std::make_unique<Daemon>(std::move(listening_socket), std::move(routes), std::move(access),
                                       std::move(warn), limits)) {}

HttpServer::~HttpServer() = default;

bool HttpServer::wind_down(std::chrono::milliseconds patience) {
    return daemon_->wind_down(patience);
}

}  // namespace terrella

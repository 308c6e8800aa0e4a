#include <arpa/inet.h>
#include <gtest/gtest.h>
#include <sys/socket.h>

#include <atomic>
#include <thread>

#include "base/numbers.h"
#include "base/parallel.h"
#include "http/server.h"
#include "http/syntax.h"

namespace terrella {
namespace {

using namespace std::chrono_literals;
using Names = std::vector<std::string>;

TEST(Syntax, APathIsCutAndThenDecoded) {
    EXPECT_EQ(split_path("/"), Names());
    EXPECT_EQ(split_path("//a+b/%C3%85%20%252e/..."), (Names{"a+b", "Å %2e", "..."}));
    for (const char* path :
         {"", "a", "/a/../b", "/./a", "/%2e%2E", "/a%2Fb", "/a%00", "/%", "/%4", "/%4g", "/%-1"})
        EXPECT_EQ(split_path(path), std::nullopt) << path;
}

TEST(Syntax, AnErrorIsAlwaysJson) {
    EXPECT_EQ(std::get<std::string>(http_error(400, "\"Å\\\n\xFF").body), R"({"error": "\"Å\\\u000a?"})"
                                                                          "\n");
}

bool lets_in(const HttpAccess& access, const std::string& method, const HttpFields& headers) {
    return !access.refusal({method, {}, {}, headers, ""});
}

TEST(Access, LoopbackAnswersOnlyToItsOwnNames) {
    for (const std::string host : {"localhost", "LocalHost:1", "a.localhost:80", "127.0.0.1:8080", "[::1]:9"})
        EXPECT_TRUE(lets_in({}, "PUT", {{"host", host}, {"origin", "http://" + host}})) << host;
    for (const std::string host :
         {"", "other.test", "localhost.other.test", "127.0.0.1.other.test:80", "xlocalhost",
          "localhost:80@other.test", "other.test/.localhost", "[::1].test", "[::2]"}) {
        for (const char* method : {"GET", "PUT"})
            EXPECT_FALSE(lets_in({}, method, {{"Host", host}, {"Origin", "http://" + host}})) << host;
    }
}

TEST(Access, AWriteMustComeFromTheSameOrigin) {
    HttpAccess access;
    access.origins = {"*"};
    access.hosts = {"wiki.test"};
    for (const char* origin : {"null", "", "http://localhost", "http://localhost:81", "https://localhost:8",
                               "http://127.0.0.1:8", "http://wiki.test"})
        EXPECT_FALSE(lets_in(access, "POST", {{"Host", "localhost:8"}, {"Origin", origin}})) << origin;
    EXPECT_FALSE(lets_in(access, "POST", {{"Host", "localhost:8"}}));
    EXPECT_FALSE(lets_in(access, "POST", {{"Origin", "http://"}}));
    EXPECT_FALSE(lets_in(access, "POST", {{"Host", "wiki.test"}, {"Origin", "http://wiki.test"}}));
}

TEST(Access, OtherSitesMayLinkButNotEmbed) {
    const auto from = [](const char* site, const char* use) {
        return lets_in({}, "GET", {{"Host", "localhost"}, {"Sec-Fetch-Site", site}, {"Sec-Fetch-Dest", use}});
    };
    EXPECT_TRUE(from("cross-site", "document"));
    EXPECT_TRUE(from("same-origin", "image"));
    EXPECT_FALSE(from("cross-site", "image"));
    EXPECT_FALSE(from("same-site", "iframe"));
}

TEST(Access, BeyondLoopbackAnyNameReadsAndNoneWrites) {
    for (const char* address : {"0.0.0.0", "::", "192.0.2.1", "::ffff:192.0.2.1", "2001:db8::1"})
        EXPECT_FALSE(is_loopback_address(address)) << address;
    HttpAccess access;
    access.is_loopback = false;
    EXPECT_TRUE(lets_in(access, "GET", {{"Host", "tiles.test"}}));
    EXPECT_FALSE(lets_in(access, "PUT", {{"Host", "localhost"}, {"Origin", "http://localhost"}}));
    access.hosts = {"wiki.test"};
    EXPECT_FALSE(lets_in(access, "GET", {{"Host", "tiles.test"}}));
}

HttpResponse saying(std::string text) {
    return {200, "text/plain", "", {}, std::move(text)};
}

/// A server with one worker of each kind. /hold keeps a worker until it is released, /long does so with the
/// other, /now needs none, and any other path is a job that is noted when it runs.
class Server : public testing::Test {
protected:
    void start(const HttpLimits& limits = {}, int threads = 1) {
        Listener listener = listen_on("127.0.0.1", 0);
        socklen_t length = sizeof address_;
        getsockname(listener.socket.number(), &address_, &length);
        const HttpRoute route = [this](const HttpRequest& request) { return answer(request); };
        with_threads(threads, [&] {
            server_.emplace(std::move(listener.socket), std::vector{route}, HttpAccess(), nullptr, limits);
        });
    }

    void TearDown() override { is_released_ = true; }

    [[nodiscard]] Descriptor connect() const {
        Descriptor client(socket(AF_INET, SOCK_STREAM, 0));
        EXPECT_EQ(::connect(client.number(), &address_, sizeof address_), 0);
        return client;
    }

    /// Returns once the route has seen it.
    Descriptor ask(const std::string& line, const std::string& body = "") {
        Descriptor client = connect();
        const int seen = seen_;
        const std::string text = line + " HTTP/1.1\r\nHost: localhost\r\nOrigin: http://localhost\r\n" +
                                 "Connection: close\r\nContent-Length: " + std::to_string(body.size()) +
                                 "\r\n\r\n" + body;
        EXPECT_EQ(to_size(send(client.number(), text.data(), text.size(), MSG_NOSIGNAL)), text.size());
        seen_.wait(seen);
        return client;
    }

    Descriptor hold(const std::string& line = "GET /hold") {
        const int held = held_;
        Descriptor client = ask(line);
        held_.wait(held);
        return client;
    }

    /// The status and the body, or nothing if the connection is closed first.
    static std::string reply_to(const Descriptor& client) {
        std::string text(1 << 20, '\0');
        text.resize(
            to_size(std::max<ssize_t>(0, recv(client.number(), text.data(), text.size(), MSG_WAITALL))));
        return text.empty() ? "" : text.substr(9, 4) + text.substr(text.find("\r\n\r\n") + 4);
    }

    HttpAnswer answer(const HttpRequest& request) {
        ++seen_;
        seen_.notify_all();
        const std::string name = request.segments.at(0);
        if (name == "now") return saying(std::string(request.parameter("a b").value_or("")) + request.body);
        const auto work = [this, name] {
            if (name == "wrong") throw UsageError("no such layer");
            if (name == "broken") throw std::runtime_error("disk full");
            if (name == "threads") return saying(std::to_string(thread_count()));
            if (name == "hold" || name == "long") {
                ++held_;
                held_.notify_all();
                while (!is_released_ && !is_job_abandoned()) std::this_thread::sleep_for(1ms);
            } else {
                done_.push_back(name);
            }
            return saying(name);
        };
        return HttpJob{work, name == "long"};
    }

    sockaddr address_{};
    std::atomic<int> seen_ = 0;
    std::atomic<int> held_ = 0;
    std::atomic<bool> is_released_ = false;
    Names done_;
    std::optional<HttpServer> server_;
};

TEST_F(Server, ARouteGetsTheQueryAndTheWholeBody) {
    start();
    const std::string body(500'000, 'x');
    EXPECT_TRUE(reply_to(ask("PUT /now?z&a+b=1%2B1+%26", body)) == "200 1+1 &" + body);
}

TEST_F(Server, AJobThatThrowsGivesAnError) {
    start();
    EXPECT_EQ(reply_to(ask("GET /wrong")), "400 {\"error\": \"no such layer\"}\n");
    EXPECT_EQ(reply_to(ask("GET /broken")), "500 {\"error\": \"disk full\"}\n");
}

TEST_F(Server, JobsHaveTheThreadLimit) {
    start({}, 3);
    EXPECT_EQ(reply_to(ask("GET /threads")), "200 3");
}

TEST_F(Server, ReadsWhoseClientsHaveGoneAreDroppedButWritesAreNot) {
    start();
    const Descriptor holder = hold();
    ask("GET /gone");
    ask("PUT /saved");
    const Descriptor patient = ask("GET /wanted");
    EXPECT_EQ(reply_to(ask("GET /now")), "200 ");
    // The running job learns of this, and so lets the others go on.
    hang_up(holder.number());
    EXPECT_EQ(reply_to(patient), "200 wanted");
    EXPECT_EQ(done_, (Names{"saved", "wanted"}));
}

TEST_F(Server, ALongJobHoldsUpNoShortOne) {
    start();
    const Descriptor holder = hold("GET /long");
    EXPECT_EQ(reply_to(ask("GET /tile")), "200 tile");
}

TEST_F(Server, AFullQueueRefusesUntilAClientLeavesIt) {
    start({.waiting_jobs = 1});
    const Descriptor holder = hold();
    const Descriptor first = ask("GET /first");
    EXPECT_EQ(reply_to(ask("GET /second")).substr(0, 3), "503");
    hang_up(first.number());
    const Descriptor third = ask("GET /third");
    // One thread takes requests, so this comes after the third is in the queue.
    reply_to(ask("GET /now"));
    is_released_ = true;
    EXPECT_EQ(reply_to(third), "200 third");
    EXPECT_EQ(done_, Names{"third"});
}

TEST_F(Server, IdleConnectionsMakeWayForNewOnesButAJobOutlastsTheTimeout) {
    start({.timeout = 2s, .connections = 8});
    const Descriptor holder = hold();
    std::vector<Descriptor> idle;
    while (idle.size() < 100) idle.push_back(connect());
    EXPECT_EQ(reply_to(ask("GET /now")), "200 ");
    EXPECT_GE(std::ranges::count_if(idle, [](const Descriptor& one) { return has_hung_up(one.number()); }),
              92);
    EXPECT_EQ(reply_to(idle.back()), "");
    is_released_ = true;
    EXPECT_EQ(reply_to(holder), "200 hold");
}

TEST_F(Server, StoppingAnswersEveryoneWhoIsWaiting) {
    start();
    const Descriptor holder = hold();
    const Descriptor reader = ask("GET /read");
    const Descriptor writer = ask("PUT /saved");
    reply_to(ask("GET /now"));
    EXPECT_TRUE(server_->wind_down(60s));
    server_.reset();
    EXPECT_EQ(reply_to(holder), "200 hold");
    EXPECT_EQ(reply_to(reader).substr(0, 3), "503");
    EXPECT_EQ(reply_to(writer), "200 saved");
}

}  // namespace
}  // namespace terrella

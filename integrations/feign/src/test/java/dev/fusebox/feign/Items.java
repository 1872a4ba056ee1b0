package dev.fusebox.feign;

import feign.Headers;
import feign.Param;
import feign.RequestLine;
import feign.Response;
import java.net.URI;

interface Items {
    @RequestLine("GET /items/{id}")
    String get(@Param("id") String id);

    @RequestLine("GET /items/{id}")
    Response open(@Param("id") String id);

    @RequestLine("POST /items/{id}")
    @Headers("Idempotency-Key: {key}")
    String post(@Param("id") String id, @Param("key") String key, String body);

    @RequestLine("PUT /items/{id}")
    String put(@Param("id") String id, String body);

    @RequestLine("GET /items?text={text}")
    String search(@Param("text") String text);

    @RequestLine("GET /items")
    String searchByBody(String body);

    @RequestLine("GET /status")
    String statusOf(URI host);
}

package pfrun;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.rest.handler.HandlerRequest;
import org.apache.flink.runtime.rest.handler.RestHandlerSpecification;
import org.apache.flink.runtime.rest.messages.EmptyRequestBody;
import org.apache.flink.shaded.netty4.io.netty.channel.ChannelInboundHandler;
import org.apache.flink.table.gateway.rest.SqlGatewayRestEndpoint;
import org.apache.flink.table.gateway.rest.handler.util.GetInfoHandler;
import org.apache.flink.table.gateway.rest.header.util.GetInfoHeaders;
import org.apache.flink.table.gateway.rest.message.util.GetInfoResponseBody;
import org.apache.flink.table.gateway.rest.util.SqlGatewayRestAPIVersion;
import org.apache.flink.table.gateway.service.SqlGatewayServiceImpl;

/** A SQL Gateway on which asking for /info, as pfrun does on connecting, counts as use. */
final class Gateway extends SqlGatewayRestEndpoint {
    private final Usage usage;

    Gateway(Configuration config, Usage usage) throws Exception {
        super(config, new SqlGatewayServiceImpl(usage));
        this.usage = usage;
    }

    @Override
    protected void addUtilRelatedHandlers(List<Tuple2<RestHandlerSpecification, ChannelInboundHandler>> handlers) {
        super.addUtilRelatedHandlers(handlers);
        GetInfoHeaders info = GetInfoHeaders.getInstance();
        ChannelInboundHandler greeter =
                new GetInfoHandler(service, responseHeaders, info) {
                    @Override
                    protected CompletableFuture<GetInfoResponseBody> handleRequest(
                            SqlGatewayRestAPIVersion version, HandlerRequest<EmptyRequestBody> request) {
                        usage.greet();
                        return super.handleRequest(version, request);
                    }
                };
        handlers.replaceAll(handler -> handler.f0 == info ? Tuple2.of(info, greeter) : handler);
    }
}

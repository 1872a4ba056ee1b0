# Removes what the agent never calls from the bundled libraries, and shortens the names of what stays.
# It leaves the code of each method as it is. pom.xml names the jars.
-dontoptimize
-forceprocessing

# The libraries refer to much that is absent, from code that is about to be removed. ShadedJarIT checks what remains.
-dontwarn
-dontnote

# The public API stays. So does each internal class that it leads to, with all its members, which benchmarks may use.
-keep class dev.fusebox.*, dev.fusebox.spi.* { *; }
-keep, allowshrinking class !dev.fusebox.internal.shaded.**, dev.fusebox.**
-keepclassmembers class !dev.fusebox.internal.shaded.**, dev.fusebox.** { *; }
-keepdirectories dev, dev/fusebox, dev/fusebox/spi
-keepattributes Signature, Exceptions, MethodParameters, Deprecated, RuntimeVisible*Annotations, AnnotationDefault
-keepattributes InnerClasses, EnclosingMethod, Record, PermittedSubclasses

# In a stack trace, every frame has its file and line, and every exception its name. Fusebox's frames have all their names.
-keepattributes SourceFile, LineNumberTable
-keepnames class * extends java.lang.Throwable
-keepnames class dev.fusebox.internal.shaded.files.**, dev.fusebox.internal.shaded.protocol.* { *; }
-keeppackagenames
-dontusemixedcaseclassnames

# What the libraries find by name.
-keepnames class **.io.grpc.LoadBalancerProvider, **.io.grpc.NameResolverProvider
-keep class **.io.grpc.internal.PickFirstLoadBalancerProvider, **.io.grpc.internal.DnsNameResolverProvider { <init>(); }
-keepclassmembers class * extends **.protobuf.GeneratedMessageLite { <fields>; }
-keepclassmembers enum * { public static **[] values(); }
-keepclassmembers class * { volatile <fields>; }

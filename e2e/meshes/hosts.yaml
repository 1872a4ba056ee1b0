payments: { host: payments.shop.svc.cluster.local, route: payments }
payments/charge: { route: fusebox/payments }
largest: { host: largest.shop, route: largest }
smallest: { host: smallest.shop, route: smallest }
observing: { host: observing.shop, route: observing }
imported: { host: Imported.Example.com, route: '404' }
catalog: { host: catalog.shop.svc.cluster.local, route: catalog }
catalog/GET: { route: catalog-reads }
'Größe: "a" #b': { host: a.b.shop, route: a.b }
'n': { host: a-b.shop, route: a-b }
long-1:
  host: &first a-long-part-of-a-name-a-long-part-of-a-name-x.a-long-part-of-a-name-a-long-part-of-a-name-x.a-long-part-of-a-name-a-long-part-of-a-name-x.a-long-part-of-a-name-a-long-part-of-a-name-x.a-long-part-of-a-name-a-long-part-of-a-name-x.one
  route: *first
long-2:
  host: &second a-long-part-of-a-name-a-long-part-of-a-name-x.a-long-part-of-a-name-a-long-part-of-a-name-x.a-long-part-of-a-name-a-long-part-of-a-name-x.a-long-part-of-a-name-a-long-part-of-a-name-x.a-long-part-of-a-name-a-long-part-of-a-name-x.two
  route: *second

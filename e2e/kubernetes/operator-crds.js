// Prints the Prometheus Operator's ServiceMonitor and PrometheusRule definitions, with every field and its type. No package
// has them as YAML, so they are read back from TypeScript types that were generated from release 0.90.1.
// The argument is a folder in which typescript and @kubernetes-models/prometheus-operator are installed.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { argv, stdout } from 'node:process';

const GROUP = 'monitoring.coreos.com';
const modules = resolve(argv[2], 'node_modules');
const ts = createRequire(import.meta.url)(resolve(modules, 'typescript'));

function schemaOf(type) {
  if (ts.isTypeReferenceNode(type) && type.typeName.text === 'Array') {
    return { type: 'array', items: schemaOf(type.typeArguments[0]) };
  }
  if (ts.isTypeLiteralNode(type)) {
    return objectOf(type.members);
  }
  const choices = ts.isUnionTypeNode(type) ? type.types : [type];
  if (choices.every(ts.isLiteralTypeNode)) {
    return { type: 'string', enum: choices.map(({ literal }) => literal.text) };
  }
  // Anything else that is no JSON type is refused by the API server.
  return type.getText() === 'number | string' ? { 'x-kubernetes-int-or-string': true } : { type: type.getText() };
}

function objectOf(members) {
  if (members.some(ts.isIndexSignatureDeclaration)) {
    return { type: 'object', additionalProperties: schemaOf(members[0].type) };
  }
  return {
    type: 'object',
    properties: Object.fromEntries(members.map(({ name, type }) => [name.text, schemaOf(type)])),
    required: members.filter(({ questionToken }) => !questionToken).map(({ name }) => name.text),
  };
}

function definitionOf(kind) {
  const file = resolve(modules, '@kubernetes-models/prometheus-operator', GROUP, 'v1', `${kind}.d.ts`);
  const { statements } = ts.createSourceFile(file, readFileSync(file, 'utf8'), ts.ScriptTarget.Latest, true);
  const spec = statements.find(ts.isInterfaceDeclaration).members.filter(({ name }) => name.text === 'spec');
  const plural = `${kind.toLowerCase()}s`;
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${GROUP}` },
    spec: {
      group: GROUP,
      names: { kind, plural },
      scope: 'Namespaced',
      versions: [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema: objectOf(spec) } }],
    },
  };
}

const items = ['ServiceMonitor', 'PrometheusRule'].map(definitionOf);
stdout.write(JSON.stringify({ apiVersion: 'v1', kind: 'List', items }));

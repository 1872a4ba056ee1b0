import type { components } from '../../target/generated/openapi';

export type { paths as Paths } from '../../target/generated/openapi';

type Schemas = components['schemas'];

export type Agent = Schemas['Agent'];
export type AgentStatus = Schemas['AgentStatus'];
export type Circuit = Schemas['Circuit'];
export type Condition = Schemas['Condition'];
export type Divergence = Schemas['Divergence'];
export type HeldOverride = Schemas['Held'];
export type InstanceCounts = Schemas['InstanceCounts'];
export type Laggard = Schemas['Laggard'];
export type NewToken = Schemas['NewToken'];
export type Notice = Schemas['Notice'];
export type Override = Schemas['OverrideOrder'];
export type OverrideAction = Schemas['OverrideAction'];
export type OverrideRequest = Schemas['OverrideRequest'];
export type Policy = Schemas['Policy'];
export type PolicyVersion = Schemas['PolicyVersion'];
export type Problem = Schemas['Problem'];
export type Role = Schemas['Role'];
export type Rollout = Schemas['Rollout'];
export type SavedPolicy = Schemas['SavedPolicy'];
export type Session = Schemas['Session'];
export type SignInRequest = Schemas['SignInRequest'];
export type SilentService = Schemas['SilentService'];
export type TimelineEvent = Schemas['Event'];
export type Token = Schemas['Token'];
export type TokenRequest = Schemas['TokenRequest'];
export type Topic = Schemas['Topic'];
